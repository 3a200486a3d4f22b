// Package screen has the tools that see the screen, and work its controls by their names and numbers.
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
	// Overlay draws numbers over the windows. Without one, they are only told.
	Overlay desktop.Overlay
}

// Tools returns the family.
func (s Screen) Tools() []act.Tool { return s.family().all() }

func (s Screen) family() *family {
	return &family{Screen: s, readWords: ocr.Read, folder: Folder, last: &reading{}, board: &board{overlay: s.Overlay}, glanced: &glance{}}
}

// family is the tools on one screen, with the engine that reads its pixels and the folder for its pictures.
type family struct {
	Screen
	readWords func(ctx context.Context, picture image.Image) ([]ocr.Word, error)
	folder    func() string
	last      *reading
	board     *board
	glanced   *glance
}

func (f family) all() []act.Tool {
	return []act.Tool{
		f.screenshot(), f.size(), f.find(), f.read(), f.clickElement(), f.look(),
		f.fillField(), f.setCheckbox(), f.chooseOption(), f.submitForm(), f.closeDialog(), f.scrollTo(), f.dragElement(), f.waitFor(),
		f.showNumbers(), f.showGrid(), f.hideNumbers(), f.pickNumber(),
	}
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
