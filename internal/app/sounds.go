package app

import (
	"context"

	"jarvis/brain"
	"jarvis/internal/config"
	"jarvis/listen"
	"jarvis/speak"
)

// sounds are the brain's ears and voice, with the cues and the mute that the settings ask for.
type sounds struct {
	*listen.Listener
	speaker  *speak.Speaker
	settings func() config.Config
}

func (s *sounds) Listen(ctx context.Context, controls brain.Recording) (string, error) {
	withCue := func(cue speak.Cue, report func()) func() {
		return func() {
			if report(); s.settings().Speak.Cues && !s.settings().Speak.Muted {
				go s.speaker.Play(context.WithoutCancel(ctx), cue) //nolint:errcheck // the reply reports a speaker that fails
			}
		}
	}
	controls.Ready, controls.Ended = withCue(speak.CueListening, controls.Ready), withCue(speak.CueHeard, controls.Ended)
	return s.Listener.Listen(ctx, controls)
}

func (s *sounds) Say(ctx context.Context, text string, started func()) error {
	if s.settings().Speak.Muted {
		return nil
	}
	return s.speaker.Say(ctx, text, started)
}

func (s *sounds) Ring(ctx context.Context) error { return s.speaker.Play(ctx, speak.CueAlarm) }

func (s *sounds) close() {
	s.Close()
	s.speaker.Close()
}
