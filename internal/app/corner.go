package app

import (
	"time"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/internal/base/event"
)

func (k toolkit) halted() error {
	if d, err := k.session.Desktop(); err == nil && desktop.InCorner(d) {
		return act.Refuse("the pointer is in the top-left corner, which is the emergency stop; move it away first")
	}
	return nil
}

// watchCorner stops everything when the pointer goes into the corner while a turn is deciding or acting.
func (c *core) watchCorner(events <-chan event.Event) {
	working := map[int64]bool{}
	var poll <-chan time.Time
	for wasThere := false; ; {
		select {
		case e, open := <-events:
			if !open {
				return
			}
			switch e.Body.(type) {
			case event.Thinking, event.Executing:
				working[e.Turn] = true
			case event.Response, event.Done:
				delete(working, e.Turn)
			}
			if len(working) == 0 {
				poll = nil
			} else if poll == nil {
				poll, wasThere = time.Tick(30*time.Millisecond), c.toolkit.halted() != nil
			}
		case <-poll:
			// A pointer that rests there lets harmless things be asked; the gate refuses all the others.
			there := c.toolkit.halted() != nil
			if there && !wasThere {
				c.brain.Stop()
			}
			wasThere = there
		}
	}
}
