// Package screen has the tools that see the screen.
package screen

import (
	"context"
	"image"
	"strings"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/act/screen/ocr"
)

// Screen is what these tools work with.
type Screen struct {
	Session *desktop.Session
	// See asks the model about a picture. It fails if the model cannot see.
	See func(ctx context.Context, png []byte, question string) (string, error)
}

// Tools returns the family.
func (s Screen) Tools() []act.Tool {
	return family{Screen: s, readWords: ocr.Read, folder: Folder}.all()
}

// family is the tools on one screen, with the engine that reads its pixels and the folder for its pictures.
type family struct {
	Screen
	readWords func(ctx context.Context, picture image.Image) ([]ocr.Word, error)
	folder    func() string
	last      *reading
}

func (f family) all() []act.Tool {
	f.last = &reading{}
	return []act.Tool{f.screenshot(), f.size(), f.find(), f.read(), f.clickElement(), f.look()}
}

func (f family) size() act.Tool {
	return act.New(act.Spec[act.None]{
		Name: "get_screen_size", Description: "in pixels",
		Traits: act.Traits{Reads: true},
		Run: func(context.Context, act.None) (act.Result, error) {
			d, err := f.Session.Desktop()
			if err != nil {
				return act.Result{}, err
			}
			var monitors []string
			for _, monitor := range d.Monitors() {
				monitors = append(monitors, desktop.Describe(monitor))
			}
			size := desktop.Bounds(d).Size()
			reply := replies.Say("size").Int("width", size.X).Int("height", size.Y)
			return act.Result{Text: strings.Join(monitors, "; "), Reply: reply}, nil
		},
	})
}

func capture(d desktop.Desktop, area image.Rectangle) (image.Image, error) {
	picture, err := d.Capture(area)
	if err != nil {
		return nil, replies.Say("unread").Because(err).Err()
	}
	return picture, nil
}
