// Package supply gives the other parts their models and engines, and fetches those that are missing.
package supply

import (
	"context"
	"embed"
	"errors"
	"os/exec"
	"sync"

	"jarvis/installer/engines"
	"jarvis/installer/fetch"
	"jarvis/installer/models"
	"jarvis/internal/base/config"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/stock"
	"jarvis/internal/os/machine"
)

//go:embed *.toml
var texts embed.FS

var replies = lang.NewBook(texts)

// Supply is the cache of models with the engines.
type Supply struct {
	Cache models.Cache
	// Engines finds the engines, and may fetch them. It is called until it has worked.
	Engines func() (engines.Engines, error)

	life    context.Context
	machine func() models.Machine

	mu    sync.Mutex
	found *engines.Engines
}

// New returns a supply whose downloads last as long as life. HasParakeet looks for that library in a folder.
func New(life context.Context, cache models.Cache, hasParakeet func(libraries string) bool) *Supply {
	return &Supply{
		Cache:   cache,
		Engines: func() (engines.Engines, error) { return obtainEngines(life, cache) },
		life:    life,
		machine: sync.OnceValue(func() models.Machine {
			native, err := engines.Find()
			toBeFetched := err != nil // such engines will have it
			return models.Machine{Memory: machine.Memory(), HasParakeet: toBeFetched || hasParakeet(native.Whisper)}
		}),
	}
}

// EnginesDownload is the engines' name among the downloads.
const EnginesDownload = "engines"

func obtainEngines(ctx context.Context, cache models.Cache) (found engines.Engines, err error) {
	if found, err = engines.Find(); !errors.Is(err, engines.ErrAbsent) {
		return found, err
	}
	err = cache.Downloads.Track(ctx, EnginesDownload, 0, func(ctx context.Context, tracked fetch.Progress) error {
		found, err = engines.Obtain(ctx, func(task string, done, total int64) {
			tracked(task, done, total)
			if cache.Progress != nil {
				cache.Progress(task, done, total)
			}
		})
		return err
	})
	return found, err
}

func (s *Supply) native() (engines.Engines, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.found != nil {
		return *s.found, nil
	}
	native, err := s.Engines()
	if err == nil {
		s.found = &native
	}
	return native, err
}

// About describes a model. Fetching it reports a name that is not known.
func (s *Supply) About(name string) stock.Model {
	m, err := s.Cache.Find(name)
	if err != nil {
		return stock.Model{}
	}
	about := stock.Model{Installed: s.Cache.Installed(m), Parakeet: m.Parakeet}
	if l := MadeFor(m); l != lang.English {
		about.MadeFor = l.Tag
	}
	return about
}

// MadeFor returns the language that a model was trained for.
func MadeFor(m models.Model) *lang.Language {
	if m.Hinglish {
		return lang.Named("hinglish")
	}
	return lang.English
}

func (s *Supply) need(name string, kind models.Kind) (stock.Files, error) {
	native, err := s.native()
	if err != nil {
		return stock.Files{}, err
	}
	files := stock.Files{ONNX: native.ONNX, Whisper: native.Whisper, Backends: native.Backends, Espeak: native.EspeakCommand()}
	if name == models.Silero && native.Silero != "" {
		files.Model = native.Silero
		return files, nil
	}
	files.Model, err = s.Cache.Need(s.life, name, kind)
	return files, err
}

// Activity gives the model that tells speech from other sound.
func (s *Supply) Activity() (stock.Files, error) { return s.need(models.Silero, models.Activity) }

// Speech gives a recogniser.
func (s *Supply) Speech(name string) (stock.Files, error) { return s.need(name, models.Speech) }

// FetchSpeech gets a recogniser ahead of its use, for as long as ctx lasts.
func (s *Supply) FetchSpeech(ctx context.Context, name string) error {
	_, err := s.Cache.Need(ctx, name, models.Speech)
	return err
}

// Serving names the recogniser that serves when the settings name wanted, and says whether Parakeet is on offer in its place.
func (s *Supply) Serving(wanted string) (name string, offer bool) {
	return s.Cache.SpeechModel(wanted, s.machine())
}

// Whispers names the one that listens for the name, and the one that stands beside Parakeet.
func (*Supply) Whispers() (spotter, light string) { return models.Spotter, models.LightSpeech }

// Voice gives a voice.
func (s *Supply) Voice(name string) (stock.Files, error) {
	files, err := s.need(name, models.Voice)
	if err != nil {
		return files, err
	}
	if m, _ := s.Cache.Find(name); m.Needs == models.Kokoro {
		files.Kokoro, err = s.Cache.Need(s.life, models.Kokoro, models.Engine)
	}
	return files, err
}

// Meaning gives the model that compares sentences.
func (s *Supply) Meaning() (stock.Files, error) { return s.need(models.MiniLM, models.Meaning) }

// HasMeaning reports whether that needs no download.
func (s *Supply) HasMeaning() bool { return s.About(models.MiniLM).Installed }

// InUse names the models that the settings choose: those for English, and those for the user's language.
func (s *Supply) InUse(settings config.Config) []string {
	english, _ := s.Serving(settings.Listen.Model)
	language := settings.Assistant.Speaks()
	names := []string{models.Silero, models.MiniLM, english, settings.Speak.Voice, settings.Voice(language).Value}
	if own := settings.SpeechModel(language); own != settings.SpeechModel(lang.English) {
		names = append(names, own.Value)
	}
	m, err := s.LanguageModel(settings.Model.Local)
	if err == nil && !settings.Model.IsOutside() {
		names = append(names, m.Name)
	}
	return names
}

// LlamaServer returns the command that starts llama-server.
func (s *Supply) LlamaServer(args ...string) (*exec.Cmd, error) {
	native, err := s.native()
	return native.LlamaServer(args...), err
}

// Lacking words a failure to fetch or load the small models, if there is one.
func Lacking(err error) error {
	if err == nil {
		return nil
	}
	return replies.Say("lacking").Because(err).Err()
}
