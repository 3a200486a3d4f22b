package screen

import (
	"context"
	"image"
	"time"

	"jarvis/act/desktop"
	"jarvis/act/screen/marks"
	"jarvis/internal/base/event"
)

const captionEvery = 100 * time.Millisecond

// Caption shows the level and the words so far while the user speaks, where the desktop allows an overlay.
type Caption struct {
	Canvas   *Canvas
	Level    func() float32
	IsWanted func() bool
}

// Follow runs until the events end.
func (c Caption) Follow(_ context.Context, events <-chan event.Event) {
	defer c.Canvas.Overlay.Hide()
	var words string
	var monitor image.Rectangle
	var redraw <-chan time.Time // nil while nothing is shown
	for {
		select {
		case e, open := <-events:
			if !open {
				return
			}
			switch body := e.Body.(type) {
			case event.Listening:
				if monitor = c.monitor(body); !monitor.Empty() {
					words, redraw = "", time.Tick(captionEvery)
				}
			case event.Hearing:
				words = body.Text
			case event.Heard, event.Answered, event.Done, event.Idle:
				redraw = nil
				c.Canvas.Overlay.Hide()
			}
		case <-redraw:
			if monitor.Empty() || c.Canvas.Overlay.Show(marks.Caption(words, c.Level(), monitor)) != nil {
				redraw = nil // the words still reach the page
			}
		}
	}
}

// monitor is empty if a recording is to have no caption.
func (c Caption) monitor(recording event.Listening) image.Rectangle {
	d, err := c.Canvas.Session.Desktop()
	if err != nil || recording.FollowUp || !c.IsWanted() || !c.Canvas.Allows(d) {
		return image.Rectangle{}
	}
	return desktop.MonitorOf(d, d.Focused())
}
