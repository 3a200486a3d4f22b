package preferences

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"jarvis/installer/models"
	"jarvis/installer/supply"
	"jarvis/internal/base/config"
	"jarvis/internal/base/stock"
	"jarvis/internal/os/sound"
)

// Choices are what the tray and the page let the user pick from.
func (p *Panel) Choices() []config.Choice {
	s := p.Settings()
	voices := append(p.options(models.Voice), config.Option{Value: stock.SystemVoice, Label: "The system's own"})
	// Having no devices is reported by whoever opens one.
	microphones, _ := sound.List(sound.Microphone)
	speakers, _ := sound.List(sound.Speaker)
	return []config.Choice{
		{Key: "assistant.persona", Title: "Persona", Current: s.Assistant.Persona, Options: capitalised(p.Personas())},
		{Key: "assistant.mode", Title: "Mode", Current: s.Assistant.Mode, Options: capitalised(p.Modes)},
		{Key: "assistant.language", Title: "Language", Current: s.Assistant.Language, Options: p.languages()},
		{Key: voiceKey, Title: "Voice", Current: cmp.Or(p.arriving(models.Voice), p.Voice().Value), Options: voices},
		{Key: speechKey, Title: "Speech model", Current: cmp.Or(p.arriving(models.Speech), p.SpeechModel()), Options: p.options(models.Speech)},
		deviceChoice("listen.device", "Microphone", microphones, s.Listen.Device),
		deviceChoice("speak.device", "Speaker", speakers, s.Speak.Device),
		{Key: modelKey, Title: "Model", Current: p.languageModel(), Options: p.options(models.Language)},
		{Key: "model.preset", Title: "Model server", Current: s.Model.Preset, Options: p.Servers},
	}
}

// Models lists all the models, with their state.
func (p *Panel) Models() (entries []stock.Entry) {
	cache := p.Supply.Cache
	inUse := []string{p.SpeechModel(), p.Voice().Value, p.languageModel()}
	needed := p.needed()
	for _, m := range cache.List() {
		entries = append(entries, stock.Entry{
			Name:      m.Name,
			Kind:      string(m.Kind),
			Note:      m.Note,
			Licence:   m.Licence,
			Size:      cache.DownloadSize(m),
			Installed: cache.Installed(m),
			Fetching:  p.isFetching(m.Name),
			Begun:     cache.IsBegun(m),
			Needed:    slices.Contains(needed, m.Name),
			InUse:     slices.Contains(inUse, m.Name),
			Suggested: m.Name == supply.SuggestedLanguageModel(),
		})
	}
	return entries
}

// languageModel names the local one that is in use, if any is.
func (p *Panel) languageModel() string {
	s := p.Settings().Model
	m, err := p.Supply.LanguageModel(s.Local)
	if err != nil || s.IsOutside() {
		return ""
	}
	return m.Name
}

func (p *Panel) options(kind models.Kind) (options []config.Option) {
	for _, m := range p.Supply.Cache.List() {
		if m.Kind != kind {
			continue
		}
		label := m.Name + ": " + m.Note
		if !p.Supply.Cache.Installed(m) {
			label += fmt.Sprintf(" (downloads %s)", p.downloadSize(m))
		}
		options = append(options, config.Option{Value: m.Name, Label: label})
	}
	return options
}

// languages names what each would download.
func (p *Panel) languages() []config.Option {
	options, s := capitalised(config.Languages()), p.Settings()
	present := p.Supply.InUse(s)
	for i, option := range options {
		var size int64
		s.Assistant.Language = option.Value
		for _, name := range p.Supply.InUse(s) {
			if m, err := p.Supply.Cache.Find(name); err == nil && !p.Supply.Cache.Installed(m) && !slices.Contains(present, name) {
				size += p.Supply.Cache.DownloadSize(m)
			}
		}
		if size > 0 {
			options[i].Label += fmt.Sprintf(" (downloads %s)", inUnits(size))
		}
	}
	return options
}

func capitalised(values []string) (options []config.Option) {
	for _, value := range values {
		_, first := utf8.DecodeRuneInString(value)
		options = append(options, config.Option{Value: value, Label: strings.ToUpper(value[:first]) + value[first:]})
	}
	return options
}

func deviceChoice(key, title string, devices []sound.Info, wanted string) config.Choice {
	c := config.Choice{Key: key, Title: title, Current: wanted, Options: []config.Option{{Label: "The system's default"}}}
	for _, d := range devices {
		c.Options = append(c.Options, config.Option{Value: d.Name, Label: d.Name})
	}
	if chosen, found := sound.Choose(devices, wanted); found {
		c.Current = chosen.Name
	} else if wanted != "" {
		c.Options = append(c.Options, config.Option{Value: wanted, Label: wanted + " (not connected)"})
	}
	return c
}
