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
	warmed := k.warm(ctx) // nil unless they are loading, which may be a long download
	defer func() {
		if warmed != nil {
			<-warmed
		}
	}()
	resting := false
	for {
		var unused <-chan time.Time
		if after := k.Unused(); after > 0 && warmed == nil {
			unused = time.After(after)
		}
		select {
		case <-warmed:
			warmed = nil
		case <-unused: // also while resting, since a sound that was nearly the name loads whisper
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
					warmed = k.warm(ctx)
				} else if warmed == nil {
					k.Prepare()
				}
				resting = false
			case event.Idle:
				k.Tidy()
				heap.Trim()
			}
		}
	}
}

// warm loads them beside Follow, which must go on reading: the bus drops a reader that falls behind.
func (k Keeper) warm(ctx context.Context) <-chan struct{} {
	done := make(chan struct{})
	go func() {
		defer close(done)
		k.Warm(ctx)
		k.Prepare()
	}()
	return done
}
