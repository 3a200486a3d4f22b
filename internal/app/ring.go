package app

import (
	"context"
	"os"
	"slices"
	"sync/atomic"

	"jarvis/act/clock"
	"jarvis/brain"
	"jarvis/internal/base/event"
	"jarvis/internal/os/mixer"
)

// ring puts the timers before the user. Of the rounds that wait behind a long turn only the newest sounds, if it still rings.
func (r *resident) ring(ctx context.Context) {
	var round atomic.Int64
	var alarm atomic.Bool
	announce := func(text string, wanted func() bool) {
		// The notice stays in any case. An alarm is there to wake someone, so only a call keeps it quiet.
		if busy := mixer.Busy(ctx, os.Getpid()); busy == mixer.InACall || (busy == mixer.DoNotDisturb && !alarm.Load()) {
			return
		}
		_, err := r.brain.Submit(brain.Request{Announce: text, Wanted: wanted})
		r.report(err)
	}
	r.toolkit.timers.Ring(ctx, clock.Bell{
		Sound: func(text string) {
			mine := round.Add(1)
			announce(text, func() bool { return round.Load() == mine })
		},
		Tell: func(text string) {
			r.bus.Publish(0, event.Notice{Title: text})
			announce(text, nil)
		},
		Show: func(timers event.Timers) {
			if !slices.ContainsFunc(timers.Timers, func(t event.Timer) bool { return t.Ringing != "" }) {
				round.Add(1)
			}
			alarm.Store(slices.ContainsFunc(timers.Timers, func(t event.Timer) bool { return t.Ringing != "" && t.Kind == "alarm" }))
			r.bus.Publish(0, timers)
		},
	})
}
