package app

import (
	"context"

	"jarvis/act/apps"
	"jarvis/act/desktop/backend"
	"jarvis/brain/llm"
	"jarvis/brain/minilm"
	"jarvis/brain/persona"
	"jarvis/brain/reflex"
	"jarvis/installer/models"
	"jarvis/installer/preferences"
	"jarvis/installer/supply"
	"jarvis/internal/base/config"
	"jarvis/internal/base/home"
	"jarvis/internal/base/lang"
	"jarvis/listen/ears"
	"jarvis/listen/parakeet"
	"jarvis/speak/voices"
)

// Engines are the parts that run models. Each loads its own when they are first needed.
type Engines struct {
	Home     home.Home
	Settings func() config.Config
	Supply   *supply.Supply
	MiniLM   *minilm.Model
	Hearing  *ears.Models
	Voices   *voices.Voices
	Model    *llm.Provider
	Commands *reflex.Current // for reading speech without acting on it
}

// Troubles is told of each fault that lasts, and nil when it is over.
type Troubles func(topic string, err error)

// NewEngines returns engines whose downloads last as long as life.
func NewEngines(life context.Context, h home.Home, cache models.Cache, settings func() config.Config, trouble Troubles) *Engines {
	shelf := supply.New(life, cache, parakeet.Available)
	small := &minilm.Model{Shelf: shelf}
	own := reflex.Unchecked(h.Commands())
	lexicon := ears.Lexicon{Common: small.WordsIfFetched, Apps: apps.Names, Phrases: own.Phrases, Known: reflex.EnglishWords}
	e := &Engines{
		Home: h, Settings: settings, Supply: shelf, MiniLM: small,
		Hearing:  ears.NewModels(settings, shelf, lexicon),
		Model:    llm.NewProvider(settings, shelf, h.Prefixes(), func(err error) { trouble("gpu", err) }),
		Commands: &reflex.Current{Settings: settings, Embed: small.EmbedIfFetched, Own: own},
	}
	e.Model.KnownSmall = shelf.IsSmall
	e.Voices = voices.New(voices.Options{
		Settings: settings, Language: e.speaks, Shelf: shelf, Common: small.Words, Trouble: func(err error) { trouble("voice", err) },
	})
	return e
}

func (e *Engines) speaks() *lang.Language {
	character, _ := persona.Chosen(e.Home.SettingsDir, e.Settings().Assistant) // the model's turns report a broken file
	return character.Speaks()
}

// Warm fetches and loads the small models, so that the next turn is as quick as any.
func (e *Engines) Warm(ctx context.Context) error {
	for _, load := range []func(context.Context) error{e.Hearing.Load, e.Voices.Load, e.MiniLM.Load} {
		if err := load(ctx); err != nil {
			return err
		}
	}
	e.Hearing.FetchSecondOpinion(ctx)
	return nil
}

func (e *Engines) rest() {
	e.Hearing.Rest()
	e.Voices.Rest()
	e.MiniLM.Rest()
}

// Preferences returns what writes the settings down.
func Preferences(h home.Home, settings func() config.Config) preferences.Store {
	shortcuts := preferences.Shortcuts{InGnome: backend.IsGnomeOnWayland()}
	return preferences.Store{Home: h, Settings: settings, Shortcuts: shortcuts, CheckPersona: persona.Check}
}
