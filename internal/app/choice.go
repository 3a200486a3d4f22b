package app

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"jarvis/installer/models"
	"jarvis/internal/audio"
	"jarvis/internal/config"
	"jarvis/internal/home"
	"jarvis/speak/system"
)

// Choose writes a model into the setting that it is for.
func Choose(h home.Home, s config.Config, m models.Model) error {
	set := func(key, value string) error { return config.Set(h.Settings(), key, value) }
	switch {
	case m.Kind == models.Speech && (m.Hinglish || s.Assistant.Hinglish()):
		return set("listen.hinglish_model", m.Name)
	case m.Kind == models.Speech:
		return set("listen.model", m.Name)
	case m.Kind == models.Voice && m.Hinglish:
		return set("speak.hinglish_voice", m.Name)
	case m.Kind == models.Voice:
		return set("speak.voice", m.Name)
	case m.Kind == models.Language && ServerURL(s.Model) != "":
		return errors.Join(set("model.local", m.Name), set("model.url", ""), set("model.preset", ""))
	case m.Kind == models.Language:
		return set("model.local", m.Name)
	}
	return nil
}

// Unchoose puts each setting that names a model back to its default.
func Unchoose(h home.Home, s config.Config, m models.Model) (err error) {
	choices := func(s config.Config) map[string]string {
		return map[string]string{"listen.model": s.Listen.Model, "listen.hinglish_model": s.Listen.HinglishModel,
			"speak.voice": s.Speak.Voice, "speak.hinglish_voice": s.Speak.HinglishVoice, "model.local": s.Model.Local}
	}
	for key, name := range choices(s) {
		if strings.EqualFold(name, m.Name) {
			err = errors.Join(err, config.Set(h.Settings(), key, choices(config.Default())[key]))
		}
	}
	return err
}

// timeCommand has the speech model hear a command in the system's voice, and takes the quickest of three tries.
func (e *Engines) timeCommand(ctx context.Context) (time.Duration, error) {
	clip, err := system.Synthesise(ctx, "Set a timer for ten minutes.", 1)
	if err != nil {
		clip = audio.Clip{Rate: audio.SpeechRate, Samples: make([]float32, 2*audio.SpeechRate)} // most of the time is the encoder's
	}
	quickest := time.Duration(math.MaxInt64)
	for range 3 {
		start := time.Now()
		if _, _, err := e.Skim(ctx, clip.Resample(audio.SpeechRate).Samples); err != nil {
			return 0, err
		}
		quickest = min(quickest, time.Since(start))
	}
	return quickest, nil
}

// speechCosts are the models' times for a command, against base's, from the largest down.
var speechCosts = []struct {
	name string
	cost float64
}{{"whisper-large-v3-turbo", 20}, {"whisper-small", 3.5}, {"whisper-base", 1}, {"whisper-tiny", 0.5}}

// speechAdvice names the largest model that would keep a command under a second.
func speechAdvice(model string, took time.Duration) string {
	var unit float64
	for _, m := range speechCosts {
		if m.name == model {
			unit = took.Seconds() / m.cost
		}
	}
	for _, m := range speechCosts {
		switch {
		case unit == 0:
			return "under a second is good"
		case m.cost*unit >= 1:
		case m.name == model:
			return "it is the largest that stays under a second"
		default:
			return fmt.Sprintf("the largest that stays under a second is %s: `jarvis models use %[1]s`", m.name)
		}
	}
	return "no model stays under a second here"
}
