package app

import (
	"context"
	"log/slog"

	"jarvis/act/apps"
	"jarvis/brain/reflex"
	"jarvis/installer/models"
	"jarvis/internal/base/audio"
	"jarvis/internal/os/sound"
	"jarvis/listen"
	"jarvis/listen/vad"
	"jarvis/listen/whisper"
)

// Detector implements listen.Models.
func (e *Engines) Detector(ctx context.Context) (detector listen.Detector, err error) {
	err = e.silero.use(ctx, models.Silero, func() (*vad.Silero, error) {
		native, path, err := e.need(models.Silero, models.Activity)
		if err != nil {
			return nil, err
		}
		return vad.Load(native.ONNX, path)
	}, func(silero *vad.Silero) error {
		detector = silero.Stream()
		return nil
	})
	return detector, err
}

// Skim implements listen.Models.
func (e *Engines) Skim(ctx context.Context, speech []float32) (text string, logProbability float64, err error) {
	err = e.withWhisper(ctx, &e.whisper, e.whisperModel(), func(model *whisper.Model) error {
		text, logProbability, err = model.Skim(ctx, speech, e.whisperOptions())
		return err
	})
	return text, logProbability, err
}

// Odds implements listen.Models.
func (e *Engines) Odds(ctx context.Context, size listen.Size, speech []float32, phrases []string, floor float64) (odds float64, err error) {
	slot, name := &e.whisper, e.whisperModel()
	if size == listen.Small && name != models.Spotter {
		slot, name = &e.spotter, models.Spotter
	}
	err = e.withWhisper(ctx, slot, name, func(model *whisper.Model) error {
		odds, err = model.Odds(ctx, speech, phrases, floor)
		return err
	})
	return odds, err
}

func (e *Engines) vocabulary() listen.Vocabulary {
	return listen.Vocabulary{Terms: e.settings().Listen.Vocabulary, Apps: apps.Names(), Phrases: e.own.Phrases(), Known: reflex.EnglishWords()}
}

// loadRecogniser loads what a request cannot be heard without.
func (e *Engines) loadRecogniser(ctx context.Context) error {
	if _, err := e.Detector(ctx); err != nil {
		return err
	}
	_, err := e.recogniser(e.SpeechModel()).Recognise(ctx, nil, listen.Options{})
	return err
}

// fetchSecondOpinion only logs a failure, since Parakeet hears without one.
func (e *Engines) fetchSecondOpinion(ctx context.Context) {
	if _, err := e.cache.Need(ctx, e.whisperModel(), models.Speech); err != nil && ctx.Err() == nil {
		slog.Warn("doubtful words get no second opinion", "error", err)
	}
}

// LoadEars fetches and loads all that hearing uses.
func (e *Engines) LoadEars(ctx context.Context) error {
	if err := e.loadRecogniser(ctx); err != nil {
		return err
	}
	e.fetchSecondOpinion(ctx)
	e.LoadWords(ctx)
	return ctx.Err()
}

// LoadWords fetches and loads the list of English words, if it can be had.
func (e *Engines) LoadWords(ctx context.Context) { e.Words(ctx, 1)("the") }

// ears are the engines as listen.Models.
type ears struct{ *Engines }

// Words does not keep a request waiting for MiniLM's download.
func (e ears) Words(ctx context.Context, n int) func(word string) bool {
	if !e.installed(models.MiniLM) {
		return func(string) bool { return true }
	}
	return e.Engines.Words(ctx, n)
}

// Listener returns a listener on the microphone of the settings.
func (e *Engines) Listener() *listen.Listener {
	open := func(deliver func([]float32)) (listen.Device, error) {
		if e.capture != nil {
			return e.capture(deliver)
		}
		s, period := e.settings().Listen, sound.Period
		if s.Wake {
			period = sound.SparingPeriod
		}
		return sound.Capture(s.Device, audio.SpeechRate, period, deliver)
	}
	return listen.NewListener(open, ears{e}, func() listen.Settings {
		s := e.settings().Listen
		return listen.Settings{Pause: milliseconds(s.PauseMS), Limit: seconds(s.MaxSeconds), Linger: seconds(s.CloseMicAfterSeconds), Vocabulary: e.vocabulary}
	})
}
