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
			report()
			go s.cue(context.WithoutCancel(ctx), cue)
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

func (s *sounds) cue(ctx context.Context, cue speak.Cue) {
	if s.settings().Speak.Cues && !s.settings().Speak.Muted {
		_ = s.speaker.Play(ctx, cue) // the reply reports a speaker that fails
	}
}

func (s *sounds) Hum(ctx context.Context) { s.cue(ctx, speak.CueThinking) }

func (s *sounds) Ring(ctx context.Context) error { return s.speaker.Play(ctx, speak.CueAlarm) }

func (s *sounds) close() {
	s.Close()
	s.speaker.Close()
}
