package app

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"time"

	"github.com/shirou/gopsutil/v4/process"

	"jarvis/internal/base/event"
	"jarvis/internal/os/heap"
)

// Warm fetches and loads the small models, so that the next turn is as quick as any.
func (e *Engines) Warm(ctx context.Context) error {
	err := e.loadRecogniser(ctx)
	if err == nil {
		_, _, err = e.synthesise(ctx, reply{e.settings().Speak, e.VoiceName(), "Ready."})
	}
	if err == nil {
		_, err = e.Embed(ctx, "ready")
	}
	if err == nil {
		e.fetchSecondOpinion(ctx)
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
	e.parakeet.unload()
	e.voices.chosen.unload()
	e.voices.spare.unload()
	e.minilm.unload()
	heap.Release()
}

// tidy gives back what a turn has needed for a moment, and a recogniser whose place another has taken.
func (e *Engines) tidy() {
	if e.whisperModel() == e.SpeechModel() {
		e.parakeet.unload()
	} else {
		e.whisper.unloadAfter(besideParakeet)
	}
	heap.Trim()
}

// keepEngines has the small models loaded at the start and at each press of the key, and freed when they go unused.
func (r *resident) keepEngines(ctx context.Context) {
	events, unsubscribe := r.bus.Subscribe()
	defer unsubscribe()
	for resting := true; ctx.Err() == nil; {
		if resting {
			if err := r.engines.Warm(ctx); ctx.Err() == nil {
				r.report(err)
				r.offerParakeet()
			}
		}
		resting = false
		r.engines.vocabulary() // the system's menu is read while the user speaks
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
				if _, woken = e.Body.(event.Listening); e.Type() == "idle" {
					r.engines.tidy()
				}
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

// warmModel has the managed model read its prefix once, ahead of need, and restores that at each press of the key. A
// failure here is met again, and reported, by the first request that needs the model.
func (r *resident) warmModel(ctx context.Context) {
	events, unsubscribe := r.bus.Subscribe()
	context.AfterFunc(ctx, unsubscribe)
	if launch, _, err := r.language.launch(); err == nil {
		if prefix, err := r.brain.Agent.Prefix(ctx, r.settings().Model.Protocol == "native"); err == nil && !launch.HasPrefix(prefix) {
			_ = r.brain.Agent.Warm(ctx)
		}
	}
	for e := range events {
		if _, pressed := e.Body.(event.Listening); pressed {
			_ = r.brain.Agent.Warm(ctx)
		}
	}
}
