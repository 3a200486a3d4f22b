package portal

import (
	"context"
	"image"
	"image/png"
	"net/url"
	"os"

	"jarvis/internal/os/bus"
)

// Screenshot takes the whole desktop, and deletes the portal's file. It asks with no application id, since GNOME turns
// down one whose window is not in front.
func Screenshot(ctx context.Context) (image.Image, error) {
	conn, err := bus.Session()
	if err != nil {
		return nil, err
	}
	results, err := request(ctx, conn, "Screenshot.Screenshot", values{"interactive": variant(false)}, "")
	if err != nil {
		return nil, replies.Say("no_screenshot").Because(err).Err()
	}
	text, _ := results["uri"].Value().(string)
	uri, err := url.Parse(text)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(uri.Path)
	if err != nil {
		return nil, err
	}
	defer os.Remove(uri.Path)
	defer file.Close()
	return png.Decode(file)
}
