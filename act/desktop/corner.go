package desktop

import (
	"time"

	"jarvis/act"
	"jarvis/internal/base/event"
)

const cornerPoll = 30 * time.Millisecond

// Halted refuses every action while the pointer is in the corner.
func (s *Session) Halted() error {
	if s.inCorner() {
		return act.Refuse("the pointer is in the top-left corner, which is the emergency stop; move it away first")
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
