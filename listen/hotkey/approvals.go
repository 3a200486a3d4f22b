package hotkey

import (
	"context"

	"jarvis/internal/base/config"
	"jarvis/internal/base/event"
)

// Approvals takes the approve and deny keys for as long as a question is open.
type Approvals struct {
	Settings func() config.Config
	Answer   func(approval int64, yes bool)
}

// Follow binds the keys until the events end.
func (a Approvals) Follow(_ context.Context, events <-chan event.Event) {
	bind := grab
	if !CanGrab() {
		bind = func(string, func(bool)) (func(), error) { return func() {}, nil }
	}
	a.follow(events, bind)
}

// follow keeps the keys with the newest question, until that very one is answered.
func (a Approvals) follow(events <-chan event.Event, bind binder) {
	var open int64
	var taken []func()
	release := func() {
		for _, free := range taken {
			free()
		}
		taken = nil
	}
	defer release()
	for e := range events {
		switch body := e.Body.(type) {
		case event.Approval:
			release()
			open = body.ID
			taken = a.take(bind, open)
		case event.Answered:
			if body.ID == open {
				release()
			}
		}
	}
}

func (a Approvals) take(bind binder, approval int64) (taken []func()) {
	chords := a.Settings().Keys
	for chord, yes := range map[string]bool{chords.Approve: true, chords.Deny: false} { // one chord for both denies
		// The answer waits for the release, so that the key's repeats cannot answer the next question as well.
		free, err := bind(chord, func(down bool) {
			if !down {
				a.Answer(approval, yes)
			}
		})
		if err == nil { // without the key, the other ways to answer remain
			taken = append(taken, free)
		}
	}
	return taken
}
