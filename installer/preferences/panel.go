package preferences

import (
	"context"
	"errors"
	"strings"
	"sync"

	"jarvis/installer/models"
	"jarvis/installer/supply"
	"jarvis/internal/base/config"
	"jarvis/internal/base/event"
	"jarvis/internal/base/keys"
	"jarvis/internal/base/stock"
)

// A change of one of these fetches a model and chooses it.
const modelKey, voiceKey, speechKey = "model", "voice", "speech_model"

// Panel changes the settings of the running program.
type Panel struct {
	Store
	Life   context.Context // of the downloads
	Supply *supply.Supply
	Bus    *event.Bus
	Report func(err error) // is told how a download went
	Reload func() error    // applies what has been stored

	// What the other parts use now, and what they offer.
	Voice       func() config.Setting
	SpeechModel func() string
	Personas    func() []string
	Modes       []string
	Servers     []config.Option

	Hush          func() // ends what is being said
	CloseLanguage func() // unloads the language model

	// Prepare fetches and loads what the settings need, in the background. CheckKey says why a chord cannot be had. Either may be nil.
	Prepare  func()
	CheckKey func(chord keys.Chord) error

	fetching sync.Map // what cancels each download that the user has asked for, by the model's name
	wishes   sync.Map // a wish by its kind
}

// Change stores a setting and applies it.
func (p *Panel) Change(key, value string) error {
	switch {
	case key == voiceKey && value == stock.SystemVoice:
		key = p.Voice().Key
		p.wishes.Delete(models.Voice)
	case key == voiceKey || key == modelKey || key == speechKey:
		return p.fetchAndChoose(key, value)
	case key == "speak.muted" && value == "true":
		p.Hush()
	case strings.HasPrefix(key, "keys.") && p.CheckKey != nil:
		chord, err := p.chordFor(key, value)
		if err == nil {
			err = p.CheckKey(chord)
		}
		if err != nil {
			return err
		}
	case key == "assistant.language" || key == "assistant.persona":
		defer p.prepare()
	}
	if err := p.Set(key, value); err != nil {
		return err
	}
	if rival, has := rivals[key]; has && strings.TrimSpace(value) != "" {
		p.wishes.Delete(models.Language)
		return errors.Join(p.Set(rival, ""), p.Reload())
	}
	return p.Reload()
}

// rivals are two ways to name a server, of which the one that is chosen last counts.
var rivals = map[string]string{"model.url": "model.preset", "model.preset": "model.url"}

// Accept takes up the offer of a model.
func (p *Panel) Accept(model string) error { return p.Change(modelKey, model) }
