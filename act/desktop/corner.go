package desktop

import (
	"image"
	"slices"
	"time"

	"jarvis/act"
	"jarvis/internal/base/event"
)

const cornerPoll = 30 * time.Millisecond

// InCorner reports whether the pointer is in the top-left corner of the desktop, which is the emergency stop.
func InCorner(d Desktop) bool {
	at := d.Pointer()
	if at.X > 1 && at.Y > 1 { // the usual case, decided without asking for the monitors
		return false
	}
	first := slices.MinFunc(d.Monitors(), func(a, b image.Rectangle) int {
		return (a.Min.X + a.Min.Y) - (b.Min.X + b.Min.Y)
	})
	return at.In(image.Rect(0, 0, 2, 2).Add(first.Min))
}

// Halted refuses every action while the pointer is in the corner.
func (s *Session) Halted() error {
	if s.inCorner() {
		return act.Deny(replies.Say("refused.corner"))
	}
	return nil
}

func (s *Session) inCorner() bool {
	d, err := s.Desktop()
	return err == nil && InCorner(d)
}

// WatchCorner calls stop when the pointer goes into the corner while a turn is deciding or acting.
func (s *Session) WatchCorner(events <-chan event.Event, stop func()) {
	watchCorner(events, s.inCorner, stop)
}

func watchCorner(events <-chan event.Event, isThere func() bool, stop func()) {
	working := map[int64]bool{}
	wasThere := false
	var poll <-chan time.Time
	for {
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
				poll = time.Tick(cornerPoll)
				wasThere = isThere()
			}
		case <-poll:
			// A pointer that rests there lets harmless things be asked; the gate refuses all the others.
			there := isThere()
			if there && !wasThere {
				stop()
			}
			wasThere = there
		}
	}
}
