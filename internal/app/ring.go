package app

import (
	"context"
	"os"

	"jarvis/act/clock"
	"jarvis/brain"
	"jarvis/internal/os/mixer"
)

// ring joins the timers to the brain, until ctx ends.
func ring(ctx context.Context, b *brain.Brain, timers *clock.Timers) {
	dismiss := func(ids []int64) error { return timers.DismissOnly(ctx, ids) }
	// The notice stays in any case. An alarm is there to wake someone, so only a call keeps it quiet.
	allowed := func(isAlarm bool) bool {
		busy := mixer.Busy(ctx, os.Getpid())
		return busy == mixer.Free || (busy == mixer.DoNotDisturb && isAlarm)
	}
	bell := b.NewBell(dismiss, allowed)
	timers.Ring(ctx, clock.Bell{Show: bell.Show, Sound: func(string) { bell.Sound() }, Tell: bell.Tell, Language: b.Language})
}
