package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"

	"github.com/shirou/gopsutil/v4/cpu"

	"jarvis/act"
	"jarvis/brain/reflex"
	"jarvis/installer/engines"
	"jarvis/installer/models"
	"jarvis/internal/base/config"
	"jarvis/internal/base/embed"
	"jarvis/internal/base/home"
	"jarvis/listen"
	"jarvis/listen/parakeet"
	"jarvis/listen/vad"
	"jarvis/listen/whisper"
	"jarvis/speak"
)

// Engines loads each small model when it is first needed, and fetches it if it is missing.
type Engines struct {
	FullWindow bool // transcribe with whisper, and its whole window
	// VoiceTrouble is told why the chosen voice is not the one that speaks, and nil when it is.
	VoiceTrouble func(err error)

	home     home.Home
	own      *reflex.Own // its phrases are part of the vocabulary
	life     context.Context
	cache    models.Cache
	settings func() config.Config
	native   func() (engines.Engines, error)

	capture  listen.OpenDevice // in place of the real devices, if set
	playback speak.OpenDevice

	silero   lazy[*vad.Silero]
	parakeet lazy[*parakeet.Model]
	whisper  lazy[*whisper.Model]
	spotter  lazy[*whisper.Model]
	voices   voices
	minilm   lazy[*embed.Model]
}

// NewEngines returns engines whose downloads last as long as life.
func NewEngines(life context.Context, h home.Home, cache models.Cache, settings func() config.Config) *Engines {
	return &Engines{VoiceTrouble: warn, home: h,
		own:  &reflex.Own{Path: h.Commands(), CheckTool: func(string) error { return nil }, Report: func(error) {}},
		life: life, cache: cache, settings: settings, native: untilItWorks(func() (engines.Engines, error) { return engines.Obtain(life, cache.Progress) })}
}

// untilItWorks is sync.OnceValues, but for trying again after a failure.
func untilItWorks[T any](f func() (T, error)) func() (T, error) {
	var mu sync.Mutex
	var value T
	err := errors.ErrUnsupported
	return func() (T, error) {
		mu.Lock()
		defer mu.Unlock()
		if err != nil {
			value, err = f()
		}
		return value, err
	}
}

func warn(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, act.Sentence(err.Error()))
	}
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

// Embed is a meaning.Embed.
func (e *Engines) Embed(ctx context.Context, text string) (vector []float32, err error) {
	err = e.minilm.use(ctx, models.MiniLM, e.loadMiniLM, func(model *embed.Model) error {
		vector, err = model.Embed(text)
		return err
	})
	return vector, err
}

func (e *Engines) loadMiniLM() (*embed.Model, error) {
	native, path, err := e.need(models.MiniLM, models.Meaning)
	if err != nil {
		return nil, err
	}
	return embed.Load(native.ONNX, path)
}

func (e *Engines) installed(name string) bool {
	m, err := e.cache.Find(name)
	return err == nil && e.cache.Installed(m)
}

// embedIfFetched does not wait for MiniLM's download.
func (e *Engines) embedIfFetched(ctx context.Context, text string) ([]float32, error) {
	if !e.installed(models.MiniLM) {
		return nil, errors.New("MiniLM has not arrived")
	}
	return e.Embed(ctx, text)
}

// Words returns a test for the n commonest English words, by MiniLM's vocabulary. Without that, every word passes.
func (e *Engines) Words(ctx context.Context, n int) func(word string) bool {
	return func(word string) bool {
		rank := 1
		_ = e.minilm.use(ctx, models.MiniLM, e.loadMiniLM, func(model *embed.Model) error {
			rank = model.Rank(word)
			return nil
		})
		return rank > 0 && rank < 2000+n
	}
}

// Reflex returns the everyday commands and the user's own, for reading speech without acting on it.
func (e *Engines) Reflex() (*reflex.Reflex, error) {
	commands, err := reflex.New(e.settings().Assistant.Name)
	commands.Embed, commands.Own = e.embedIfFetched, e.own
	return commands, err
}
