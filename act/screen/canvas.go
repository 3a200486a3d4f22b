package screen

import (
	"bytes"
	"context"
	"image"
	"image/jpeg"
	"sync/atomic"

	"jarvis/act/desktop"
	"jarvis/act/screen/marks"
	"jarvis/internal/base/event"
)

// Canvas is a desktop.Overlay that draws on a screenshot, for the page, where the desktop allows no real one.
type Canvas struct {
	Session *desktop.Session
	Overlay desktop.Overlay
	Allows  func(d desktop.Desktop) bool
	HasPage func() bool
	Bus     *event.Bus

	isOnPage atomic.Bool
}

// Show implements desktop.Overlay.
func (c *Canvas) Show(pieces []*image.RGBA) error {
	d, err := c.Session.Desktop()
	switch {
	case err != nil:
		return err
	case c.Allows(d):
		return c.Overlay.Show(pieces)
	case !c.HasPage():
		return replies.Say("numbers.no_page").Err()
	}
	whole := desktop.Bounds(d)
	picture, err := capture(d, whole)
	if err != nil {
		return err
	}
	var file bytes.Buffer
	_ = jpeg.Encode(&file, marks.Over(picture, whole, pieces), &jpeg.Options{Quality: 85}) // writing to memory cannot fail
	if !c.isOnPage.Swap(true) {
		c.Bus.Publish(0, event.Notice{Title: "The numbers are on Jarvis's page", Text: "This desktop lets nothing be drawn over its windows."})
	}
	c.Bus.Publish(0, event.Marks{JPEG: file.Bytes()})
	return nil
}

// Hide implements desktop.Overlay.
func (c *Canvas) Hide() {
	c.Overlay.Hide()
	if c.isOnPage.Swap(false) {
		c.Bus.Publish(0, event.Marks{})
	}
}

// ShowWords draws each question's confirmation word while that is open. The notice and the page have it too.
func (c *Canvas) ShowWords(_ context.Context, events <-chan event.Event) {
	defer c.Overlay.Hide()
	for e := range events {
		switch body := e.Body.(type) {
		case event.Approval:
			if d, err := c.Session.Desktop(); err == nil && body.Word != "" && c.Allows(d) {
				_ = c.Overlay.Show(marks.Banner(body.Word, desktop.MonitorOf(d, d.Focused())))
			}
		case event.Answered:
			c.Overlay.Hide()
		}
	}
}
