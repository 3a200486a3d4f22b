package app

import (
	"context"
	"log/slog"
	"os"
	"os/exec"
	"strconv"
	"sync"

	"jarvis/brain"
	"jarvis/brain/reflex"
	"jarvis/installer/engines"
	"jarvis/internal/base/child"
	"jarvis/internal/base/config"
	"jarvis/internal/base/heard"
	"jarvis/internal/os/mixer"
	"jarvis/listen"
	"jarvis/speak"
)

// sounds are the brain's ears and voice, with the cues, the mute and the manners that the settings ask for.
type sounds struct {
	*listen.Listener
	speaker  *speak.Speaker
	settings func() config.Config
	stop     func()
	resident bool // a command that hosts the core ends with its turn, so it waits for no further sentence
}

func (s *sounds) Hear(ctx context.Context, take heard.Take) (heard.Speech, error) {
	return s.attentive(s.Listener.Hear, true)(ctx, take)
}

func (s *sounds) HearDictation(ctx context.Context, take heard.Take, write func(heard.Part)) error {
	_, err := s.attentive(func(ctx context.Context, take heard.Take) (heard.Speech, error) {
		return heard.Speech{}, s.Listener.HearDictation(ctx, take, write)
	}, true)(ctx, take)
	return err
}

// attentive adds the cues to a recording, and lowers other programs while it lasts.
func (s *sounds) attentive(hear heard.Hearing, openingCue bool) heard.Hearing {
	return func(ctx context.Context, take heard.Take) (heard.Speech, error) {
		restore := s.lowerOthers()
		defer restore()
		ready, ended := take.Ready, take.Ended
		take.Ready = func() {
			if ready(); openingCue {
				go s.cue(context.WithoutCancel(ctx), speak.CueListening)
			}
		}
		take.Ended = func() {
			ended()
			restore()
			go s.cue(context.WithoutCancel(ctx), speak.CueHeard)
		}
		return hear(ctx, take)
	}
}

func (s *sounds) HearFollowUp(ctx context.Context, occasion brain.Occasion, take heard.Take) (speech heard.Speech, named bool) {
	settings := s.settings()
	// Without the name, the microphone opens unasked only for the answer to a question in a spoken exchange.
	allowed := settings.Listen.Wake || (occasion.Question && occasion.Spoken)
	if !s.resident || !allowed || settings.Listen.FollowUpSeconds == 0 || ctx.Err() != nil || mixer.Busy(ctx, os.Getpid()) != mixer.Free {
		return heard.Speech{}, false
	}
	defer s.lowerOthers()()
	// Nobody has asked for this recording, so its faults are left for the next one to report.
	speech, named, _ = s.Listener.HearFollowUp(ctx, listen.Name(settings.Assistant.Name), seconds(settings.Listen.FollowUpSeconds), take)
	return speech, named
}

// lowerOthers starts the process that lowers them until its input closes, which a crash of Jarvis does too.
func (s *sounds) lowerOthers() (restore func()) {
	if !s.settings().Listen.LowerOthers {
		return func() {}
	}
	cmd := exec.Command(engines.Program(), "lower", strconv.Itoa(os.Getpid()))
	hold, err := cmd.StdinPipe()
	if err != nil {
		return func() {}
	}
	go func() {
		if err := child.Launch(context.Background(), cmd); err != nil {
			slog.Warn("other programs were not lowered", "error", err)
		}
	}()
	return sync.OnceFunc(func() { hold.Close() })
}

func (s *sounds) Say(ctx context.Context, text string, started func()) error {
	if s.settings().Speak.Muted {
		return nil
	}
	sounding, end := context.WithCancel(ctx)
	defer end()
	return s.speaker.Say(ctx, text, func() {
		s.watchOver(sounding, text)
		started()
	})
}

// watchOver keeps a sound of Jarvis's own from starting a turn, and lets the user stop it with a word.
func (s *sounds) watchOver(ctx context.Context, text string) {
	name := listen.Name(s.settings().Assistant.Name)
	go s.Speaking(ctx, listen.Reply{Played: s.speaker.Recent, SaysStop: reflex.SaysStop(text), Heard: func(text string) {
		if text, _ = name.Cut(text); reflex.IsStop(text) {
			s.stop()
		}
	}})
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
