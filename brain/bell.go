package brain

import (
	"log/slog"
	"slices"

	"jarvis/internal/base/event"
)

// The kinds of event.Timer that the brain tells apart.
const (
	alarm    = "alarm"
	reminder = "reminder"
)

// Bell is the brain's end of the timers. One goroutine calls its methods.
type Bell struct {
	brain   *Brain
	remove  func(timers []int64) error
	allowed func(isAlarm bool) bool
	ringing []event.Timer
}

// NewBell connects the timers. Dismiss ends the ringing of some, and allowed says whether one may sound just now.
func (b *Brain) NewBell(dismiss func(timers []int64) error, allowed func(isAlarm bool) bool) *Bell {
	bell := &Bell{brain: b, remove: dismiss, allowed: allowed}
	b.bell.Store(bell)
	return bell
}

// Show takes the timers after each change.
func (bell *Bell) Show(timers event.Timers) {
	bell.ringing = slices.DeleteFunc(slices.Clone(timers.Timers), func(t event.Timer) bool { return t.Ringing == "" })
	bell.brain.send(timersRing{timers: bell.ringing})
	bell.brain.Bus.Publish(0, timers)
}

// Sound announces those that were last shown to be ringing. Each is said in its own words, since some may be dismissed
// before the speaker is free.
func (bell *Bell) Sound() {
	isAlarm := slices.ContainsFunc(bell.ringing, func(t event.Timer) bool { return t.Kind == alarm })
	bell.brain.send(timersRing{timers: bell.ringing, sound: bell.allowed(isAlarm)})
}

// Tell shows and announces a text once.
func (bell *Bell) Tell(text string) {
	bell.brain.Bus.Publish(0, event.Notice{Title: text})
	if bell.allowed(false) {
		bell.brain.send(submitted{request: Request{Announce: text}})
	}
}

func (bell *Bell) dismiss(timers []int64) {
	if err := bell.remove(timers); err != nil {
		slog.Error("dismissing the timers", "error", err)
	}
}
