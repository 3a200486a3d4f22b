package desktop

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"jarvis/internal/base/event"
)

func TestOnlyAPointerThatEntersTheCornerDuringWorkStopsIt(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		var there atomic.Bool
		var stops atomic.Int32
		events := make(chan event.Event)
		defer close(events)
		go watchCorner(events, there.Load, func() { stops.Add(1) })
		move := func(inCorner bool, wantStops int32, when string) {
			t.Helper()
			there.Store(inCorner)
			time.Sleep(time.Second)
			if got := stops.Load(); got != wantStops {
				t.Fatalf("%s: %d stops, want %d", when, got, wantStops)
			}
		}

		move(true, 0, "with no turn")
		events <- event.Event{Turn: 1, Body: event.Thinking{}}
		move(true, 0, "resting there")
		move(false, 0, "leaving")
		events <- event.Event{Turn: 2, Body: event.Done{}}
		move(true, 1, "entering, after another turn has ended")
		move(false, 1, "leaving again")
		events <- event.Event{Turn: 1, Body: event.Response{}}
		move(true, 1, "once the reply is known")
	})
}
