package app

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"time"

	"github.com/shirou/gopsutil/v4/process"

	"jarvis/internal/event"
	"jarvis/internal/memory"
)

// Warm fetches and loads the small models, so that the next turn is as quick as any.
func (e *Engines) Warm(ctx context.Context) error {
	err := e.LoadEars(ctx)
	if err == nil {
		_, err = e.synthesise(ctx, "Ready.")
	}
	if err == nil {
		_, err = e.Embed(ctx, "ready")
	}
	return err
}

// rest frees the small models, but for those that listen for the name.
func (e *Engines) rest() {
	s := e.settings().Listen
	if !s.Wake {
		e.spotter.unload()
	}
	if !s.Wake || e.spotter.isLoaded() {
		e.whisper.unload()
	}
	e.voices.chosen.unload()
	e.voices.spare.unload()
	e.minilm.unload()
	memory.Release()
}

// keepEngines has the small models loaded at the start and at each press of the key, and freed when they go unused.
func (r *resident) keepEngines(ctx context.Context) {
	events, unsubscribe := r.bus.Subscribe()
	defer unsubscribe()
	for resting := true; ctx.Err() == nil; {
		if resting {
			if err := r.engines.Warm(ctx); ctx.Err() == nil {
				r.report(err)
			}
		}
		resting = false
		for woken := false; !woken; {
			var unused <-chan time.Time
			if after := r.settings().Model.UnloadAfterSeconds; after > 0 {
				unused = time.After(seconds(after))
			}
			select {
			case <-ctx.Done():
				return
			case <-unused: // also while resting, since a sound that was nearly the name loads whisper
				r.engines.rest()
				resting = true
			case e, open := <-events:
				if !open {
					return
				}
				_, woken = e.Body.(event.Listening)
			}
		}
	}
}

// vitals are what must stay flat while the program is left running.
func vitals() (string, error) {
	self := &process.Process{Pid: int32(os.Getpid())}
	held, err := self.MemoryInfo()
	if err != nil {
		return "", err
	}
	handles, _ := self.NumFDs() // 0 where it is not known
	return fmt.Sprintf("%d MB, %d goroutines, %d handles", held.RSS>>20, runtime.NumGoroutine(), handles), nil
}
