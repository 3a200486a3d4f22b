// Package ears is listening as the settings ask for it: which recognisers are loaded and when, and the rules for the
// name, follow-ups and the stop word.
package ears

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"jarvis/internal/base/config"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/lazy"
	"jarvis/internal/base/stock"
	"jarvis/internal/os/machine"
	"jarvis/listen"
	"jarvis/listen/parakeet"
	"jarvis/listen/vad"
	"jarvis/listen/whisper"
)

const (
	// besideParakeet is how long whisper stays loaded there. It is seldom needed, and loads in a tenth of a second.
	besideParakeet = 3 * time.Second
	mostThreads    = 8
)

// writing is how whisper is made to write a language.
type writing struct {
	Roman bool
	Style string // shows it to a model that was not trained for it
}

var writings = lang.Read[writing]("whisper")

// Shelf has the models. Activity and Speech fetch one that is missing.
type Shelf interface {
	About(name string) stock.Model
	Activity() (stock.Files, error)
	Speech(name string) (stock.Files, error)
	FetchSpeech(ctx context.Context, name string) error
	// Serving names the recogniser that serves when the settings name wanted.
	Serving(wanted string) (name string, offer bool)
	// Whispers names the one that listens for the name, and the one that stands beside Parakeet.
	Whispers() (spotter, light string)
}

// Lexicon is the words that are likely to be said.
type Lexicon struct {
	// Common returns a test for the n commonest English words.
	Common func(ctx context.Context, n int) func(word string) bool
	// Apps, Phrases and Known fill the listen.Vocabulary.
	Apps, Phrases, Known func() []string
}

// Models loads each recogniser when it is first needed. It is a listen.Models.
type Models struct {
	FullWindow bool // transcribe with whisper, and its whole window

	settings func() config.Config
	shelf    Shelf
	lexicon  Lexicon
	loader   loader

	silero           lazy.Slot[*vad.Silero]
	parakeet         lazy.Slot[loadedParakeet]
	whisper, spotter lazy.Slot[loadedWhisper]
}

// NewModels loads nothing yet.
func NewModels(settings func() config.Config, shelf Shelf, lexicon Lexicon) *Models {
	return &Models{settings: settings, shelf: shelf, lexicon: lexicon, loader: native{}}
}

// SpeechModel names the recogniser for the user's language.
func (m *Models) SpeechModel() string {
	s := m.settings()
	language := s.Assistant.Speaks()
	if own := s.SpeechModel(language); own != s.SpeechModel(lang.English) {
		if slices.Contains(m.named(own.Value).Traits().Languages, language.Tag) {
			return own.Value
		}
		return config.Default().SpeechModel(language).Value
	}
	name, _ := m.shelf.Serving(s.Listen.Model)
	if m.FullWindow {
		return m.whisperFor(name)
	}
	return name
}

// whisperFor names a recogniser itself, or for Parakeet the whisper that stands beside it.
func (m *Models) whisperFor(name string) string {
	if !m.shelf.About(name).Parakeet {
		return name
	}
	_, light := m.shelf.Whispers()
	return light
}

// confirmer names the whisper that confirms the name.
func (m *Models) confirmer() string { return m.whisperFor(m.SpeechModel()) }

// Threads is how many a recogniser runs on.
func (m *Models) Threads() int { return machine.Threads(m.settings().Listen.Threads, mostThreads) }

// Features names the CPU features that the recogniser uses, once it has been loaded.
func (m *Models) Features() string {
	if m.shelf.About(m.SpeechModel()).Parakeet {
		return parakeet.Features()
	}
	return whisper.Features()
}

// Detector implements listen.Models.
func (m *Models) Detector(ctx context.Context) (detector listen.Detector, err error) {
	load := func() (*vad.Silero, error) {
		files, err := m.shelf.Activity()
		if err != nil {
			return nil, err
		}
		return vad.Load(files.ONNX, files.Model)
	}
	err = m.silero.Use(ctx, "", load, func(silero *vad.Silero) error {
		detector = silero.Stream()
		return nil
	})
	return detector, err
}

// Recognisers implements listen.Models. No turn waits for the download of a second opinion.
func (m *Models) Recognisers() (first, second listen.Recogniser) {
	r := m.named(m.SpeechModel())
	_, light := m.shelf.Whispers()
	if r.isParakeet && m.shelf.About(light).Installed {
		return r, m.named(light)
	}
	return r, nil
}

// Skim implements listen.Models.
func (m *Models) Skim(ctx context.Context, speech []float32) (text string, logProbability float64, err error) {
	err = m.withWhisper(ctx, m.confirmer(), func(model loadedWhisper) error {
		text, logProbability, err = model.Skim(ctx, speech, m.whisperOptions())
		return err
	})
	return text, logProbability, err
}

// Odds implements listen.Models.
func (m *Models) Odds(ctx context.Context, size listen.Size, speech []float32, phrases []string, floor float64) (float64, error) {
	var odds float64
	weigh := func(model loadedWhisper) (err error) {
		odds, err = model.Odds(ctx, speech, phrases, floor)
		return err
	}
	var err error
	spotter, _ := m.shelf.Whispers()
	larger := m.confirmer()
	if size == listen.Large || larger == spotter {
		err = m.withWhisper(ctx, larger, weigh)
	} else {
		err = use(ctx, m, &m.spotter, spotter, m.loader.whisper, weigh)
	}
	return odds, err
}

// Words implements listen.Models.
func (m *Models) Words(ctx context.Context, n int) func(word string) bool {
	return m.lexicon.Common(ctx, n)
}

// Vocabulary is what this user says and a model is unlikely to spell.
func (m *Models) Vocabulary() listen.Vocabulary {
	return listen.Vocabulary{
		Terms:   m.settings().Listen.Vocabulary,
		Apps:    m.lexicon.Apps(),
		Phrases: m.lexicon.Phrases(),
		Known:   m.lexicon.Known(),
	}
}

// Load loads what a request cannot be heard without.
func (m *Models) Load(ctx context.Context) error {
	if _, err := m.Detector(ctx); err != nil {
		return err
	}
	_, err := m.named(m.SpeechModel()).Recognise(ctx, nil, listen.Options{})
	return err
}

// FetchSecondOpinion only logs a failure, since Parakeet hears without one.
func (m *Models) FetchSecondOpinion(ctx context.Context) {
	err := m.shelf.FetchSpeech(ctx, m.confirmer())
	if err != nil && ctx.Err() == nil {
		slog.Warn("doubtful words get no second opinion", "error", err)
	}
}

// Tidy frees a recogniser whose place another has taken.
func (m *Models) Tidy() {
	if m.confirmer() == m.SpeechModel() {
		m.parakeet.Unload()
	} else {
		m.whisper.UnloadAfter(besideParakeet)
	}
}

// Rest frees the recognisers, but for the one that listens for the name.
func (m *Models) Rest() {
	wake := m.settings().Listen.Wake
	if !wake {
		m.spotter.Unload()
	}
	if !wake || m.spotter.IsLoaded() {
		m.whisper.Unload()
	}
	m.parakeet.Unload()
}

// use calls f with a model, which is loaded anew when the number of threads changes.
func use[T lazy.Engine](
	ctx context.Context, m *Models, slot *lazy.Slot[T], name string, open func(stock.Files, int) (T, error), f func(T) error,
) error {
	threads := m.Threads()
	load := func() (none T, err error) {
		files, err := m.shelf.Speech(name)
		if err != nil {
			return none, err
		}
		return open(files, threads)
	}
	return slot.Use(ctx, fmt.Sprint(name, " ", threads), load, f)
}

func (m *Models) withWhisper(ctx context.Context, name string, f func(loadedWhisper) error) error {
	if name != m.SpeechModel() {
		defer m.whisper.UnloadAfter(besideParakeet)
	}
	return use(ctx, m, &m.whisper, name, m.loader.whisper, f)
}

func (m *Models) whisperOptions() whisper.Options {
	options := whisper.Options{Full: m.FullWindow}
	language := m.settings().Assistant.Speaks()
	for _, w := range writings {
		if w.Language != language {
			continue
		}
		options.Roman = w.Content.Roman
		if m.shelf.About(m.confirmer()).MadeFor != language.Tag {
			options.Style = w.Content.Style
		}
	}
	return options
}
