package lazy

import (
	"context"
	"time"

	"jarvis/internal/base/event"
	"jarvis/internal/os/heap"
)

// Keeper has engines loaded at the start and at each press of the key, and freed when they go unused.
type Keeper struct {
	Warm    func(ctx context.Context) // loads them
	Prepare func()                    // does what can be done while the user speaks
	Tidy    func()                    // frees what a turn has needed for a moment
	Rest    func()                    // frees them
	Unused  func() time.Duration      // how long they wait for that; 0 is for ever
}

// Follow keeps the engines until the events end.
func (k Keeper) Follow(ctx context.Context, events <-chan event.Event) {
	k.Warm(ctx)
	k.Prepare()
	resting := false
	for {
		select {
		case <-k.unused(): // also while resting, since a sound that was nearly the name loads whisper
			k.Rest()
			heap.Release()
			resting = true
		case e, open := <-events:
			if !open || ctx.Err() != nil {
				return
			}
			switch e.Body.(type) {
			case event.Listening:
				if resting {
					k.Warm(ctx)
				}
				resting = false
				k.Prepare()
			case event.Idle:
				k.Tidy()
				heap.Trim()
			}
		}
	}
}

func (k Keeper) unused() <-chan time.Time {
	if after := k.Unused(); after > 0 {
		return time.After(after)
	}
	return nil
}
