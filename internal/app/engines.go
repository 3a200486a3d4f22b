package app

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/shirou/gopsutil/v4/cpu"

	"jarvis/installer/engines"
	"jarvis/installer/models"
	"jarvis/internal/audio"
	"jarvis/internal/config"
	"jarvis/internal/embed"
	"jarvis/internal/sound"
	"jarvis/listen"
	"jarvis/listen/vad"
	"jarvis/listen/whisper"
	"jarvis/speak"
	"jarvis/speak/piper"
)

// Engines loads each small model when it is first needed, and fetches it if it is missing.
type Engines struct {
	FullWindow bool // transcribe with whisper's whole window

	life     context.Context
	cache    models.Cache
	settings func() config.Config
	native   func() (engines.Engines, error)

	silero  lazy[*vad.Silero]
	whisper lazy[*whisper.Model]
	piper   lazy[*piper.Voice]
	minilm  lazy[*embed.Model]
}

// NewEngines returns engines whose downloads last as long as life.
func NewEngines(life context.Context, cache models.Cache, settings func() config.Config) *Engines {
	return &Engines{life: life, cache: cache, settings: settings, native: sync.OnceValues(engines.Find)}
}

// cores counts physical cores, since a second thread on a core only slows these engines.
var cores = sync.OnceValue(func() int {
	n, _ := cpu.Counts(false) // 0 if unknown
	return max(n, 2)
})

func threads(setting, most int) int {
	if setting > 0 {
		return setting
	}
	return min(cores(), most)
}

// need returns the engines and the path of a model.
func (e *Engines) need(name string, kind models.Kind) (engines.Engines, string, error) {
	native, err := e.native()
	if err != nil {
		return native, "", err
	}
	if name == models.Silero && native.Silero != "" {
		return native, native.Silero, nil
	}
	path, err := e.cache.Need(e.life, name, kind)
	return native, path, err
}

// Detector implements listen.Engines.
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

// Transcribe implements listen.Engines.
func (e *Engines) Transcribe(ctx context.Context, speech []float32) (text string, err error) {
	s := e.settings().Listen
	err = e.whisper.use(ctx, fmt.Sprint(s.Model, " ", s.Threads), func() (*whisper.Model, error) {
		native, path, err := e.need(s.Model, models.Speech)
		if err != nil {
			return nil, err
		}
		return whisper.Load(whisper.Spec{Libraries: native.Whisper, Backends: native.Backends, Model: path, Threads: threads(s.Threads, 8)})
	}, func(model *whisper.Model) error {
		text, err = model.Transcribe(ctx, speech, whisper.Options{Full: e.FullWindow, Hint: strings.Join(s.Vocabulary, ", ")})
		return err
	})
	return text, err
}

// Synthesise is a speak.Voice.
func (e *Engines) Synthesise(ctx context.Context, sentence string) (clip audio.Clip, err error) {
	name := e.settings().Speak.Voice
	err = e.piper.use(ctx, name, func() (*piper.Voice, error) {
		native, path, err := e.need(name, models.Voice)
		if err != nil {
			return nil, err
		}
		return piper.Load(piper.Spec{Library: native.ONNX, Espeak: native.EspeakCommand(), Model: path, Threads: threads(0, 4)})
	}, func(voice *piper.Voice) error {
		clip, err = voice.Synthesise(ctx, sentence)
		return err
	})
	return clip, err
}

// Embed is a meaning.Embed.
func (e *Engines) Embed(ctx context.Context, text string) (vector []float32, err error) {
	err = e.minilm.use(ctx, models.MiniLM, func() (*embed.Model, error) {
		native, path, err := e.need(models.MiniLM, models.Meaning)
		if err != nil {
			return nil, err
		}
		return embed.Load(native.ONNX, path)
	}, func(model *embed.Model) error {
		vector, err = model.Embed(text)
		return err
	})
	return vector, err
}

// embedIfFetched does not wait for MiniLM's download.
func (e *Engines) embedIfFetched(ctx context.Context, text string) ([]float32, error) {
	if m, _ := e.cache.Find(models.MiniLM); !e.cache.Installed(m) {
		return nil, errors.New("MiniLM has not arrived")
	}
	return e.Embed(ctx, text)
}

// LoadEars loads what listening needs, so that the first turn does not wait for it.
func (e *Engines) LoadEars(ctx context.Context) error {
	if _, err := e.Detector(ctx); err != nil {
		return err
	}
	_, err := e.Transcribe(ctx, nil)
	return err
}

// Listener returns a listener on the default microphone.
func (e *Engines) Listener() *listen.Listener {
	open := func(deliver func([]float32)) (listen.Device, error) { return sound.Capture(audio.SpeechRate, deliver) }
	return listen.New(open, e, func() listen.Settings {
		s := e.settings().Listen
		return listen.Settings{Pause: milliseconds(s.PauseMS), Limit: seconds(s.MaxSeconds), Linger: seconds(s.CloseMicAfterSeconds)}
	})
}

// Speaker returns a speaker on the default device.
func (e *Engines) Speaker() *speak.Speaker {
	return speak.New(e.Synthesise, func(fill func([]float32)) (speak.Device, error) { return sound.Playback(speak.OutputRate, fill) })
}
