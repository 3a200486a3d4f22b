package screen

import (
	"context"
	"errors"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"time"

	"github.com/adrg/xdg"

	"jarvis/act"
	"jarvis/act/desktop"
)

// Folder is where screenshots are saved.
func Folder() string { return filepath.Join(xdg.UserDirs.Pictures, "Screenshots") }

func (f family) screenshot() act.Tool {
	return act.New(act.Spec[act.None]{
		Name: "screenshot", Aliases: []string{"take_screenshot"}, Description: "save a picture of the screen",
		Traits: act.Traits{Does: act.Saves},
		Run: func(context.Context, act.None) (act.Result, error) {
			d, err := f.Session.Desktop()
			if err != nil {
				return act.Result{}, err
			}
			picture, err := capture(d, desktop.Bounds(d))
			if err != nil {
				return act.Result{}, err
			}
			path, err := save(picture, f.folder())
			if err != nil {
				return act.Result{}, replies.Say("screenshot.not_saved").Because(err).Err()
			}
			return act.Result{Text: path, Reply: replies.Say("screenshot.saved")}, nil
		},
	})
}

func save(picture image.Image, dir string) (string, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	path := filepath.Join(dir, "screenshot-"+time.Now().Format("2006-01-02-150405.000")+".png")
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return "", err
	}
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := errors.Join(encoder.Encode(file, picture), file.Close()); err != nil {
		return "", errors.Join(err, os.Remove(path))
	}
	return path, nil
}
