package portal

import (
	"context"
	"errors"
	"image"
	"image/png"
	"net/url"
	"os"
	"time"

	"jarvis/internal/os/bus"
)

// Asker is who asks for screenshots on GNOME, which puts the question to the user only for the application that is in front.
// It is set before any use, or stays zero.
var Asker struct {
	ID string
	// Appear shows a window of that application, and returns once it has the focus.
	Appear func(ctx context.Context) (leave func(), err error)
}

// capture asks under the Asker's id, which GNOME would find out in any case if Jarvis was started from the menu or at login.
func capture(ctx context.Context) (values, error) {
	conn, err := bus.Private()
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	ask := func() (values, error) {
		return request(ctx, conn, "Screenshot.Screenshot", values{"interactive": variant(false)}, "")
	}
	if Asker.ID == "" {
		return ask()
	}
	register(ctx, conn, Asker.ID)
	results, err := ask()
	if !errors.Is(err, errNotAllowed) {
		return results, err
	}
	leave, unseen := Asker.Appear(ctx)
	if unseen != nil {
		return nil, errors.Join(err, unseen)
	}
	results, err = ask()
	leave()
	if err != nil {
		return nil, err
	}
	if file, err := fileOf(results); err == nil {
		os.Remove(file) // that window is in the picture
	}
	const fading = 500 * time.Millisecond
	time.Sleep(fading)
	return ask()
}

func fileOf(results values) (string, error) {
	text, _ := results["uri"].Value().(string)
	uri, err := url.Parse(text)
	if err != nil {
		return "", err
	}
	return uri.Path, nil
}

// Screenshot takes the whole desktop, and deletes the portal's file.
func Screenshot(ctx context.Context) (image.Image, error) {
	results, err := capture(ctx)
	if err != nil {
		return nil, replies.Say("no_screenshot").Because(err).OrRun("flatpak permission-remove screenshot screenshot").Err()
	}
	path, err := fileOf(results)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer os.Remove(path)
	defer file.Close()
	return png.Decode(file)
}
