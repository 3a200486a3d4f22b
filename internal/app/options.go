package app

import (
	"fmt"
	"strings"

	"jarvis/brain/persona"
	"jarvis/installer/models"
	"jarvis/internal/base/config"
	"jarvis/internal/os/sound"
)

func capitalised(values ...string) (options []config.Option) {
	for _, value := range values {
		first := []rune(value)[:1]
		options = append(options, config.Option{Value: value, Label: strings.ToUpper(string(first)) + value[len(string(first)):]})
	}
	return options
}

// choices are what the tray and the page let the user pick from.
func (r *resident) choices() []config.Choice {
	s := r.settings()
	language := ""
	if m, err := LanguageModel(r.engines.cache, s.Model); err == nil && ServerURL(s.Model) == "" {
		language = m.Name
	}
	servers := []config.Option{{Label: "None"}, {Value: "ollama", Label: "Ollama"}, {Value: "lmstudio", Label: "LM Studio"}, {Value: "gemini", Label: "Gemini (in the cloud)"}}
	return []config.Choice{
		{Key: "assistant.persona", Title: "Persona", Current: s.Assistant.Persona, Options: capitalised(persona.Names(r.home.SettingsDir)...)},
		{Key: "assistant.mode", Title: "Mode", Current: s.Assistant.Mode, Options: capitalised(persona.Modes...)},
		{Key: "assistant.language", Title: "Language", Current: s.Assistant.Language, Options: capitalised("english", "hinglish")},
		{Key: voiceKey, Title: "Voice", Current: r.engines.VoiceName(), Options: append(r.modelOptions(models.Voice), config.Option{Value: SystemVoice, Label: "The system's own"})},
		{Key: speechKey, Title: "Speech model", Current: r.engines.SpeechModel(), Options: r.modelOptions(models.Speech)},
		deviceChoice("listen.device", "Microphone", sound.Microphone, s.Listen.Device),
		deviceChoice("speak.device", "Speaker", sound.Speaker, s.Speak.Device),
		{Key: modelKey, Title: "Model", Current: language, Options: r.modelOptions(models.Language)},
		{Key: "model.preset", Title: "Model server", Current: s.Model.Preset, Options: servers},
	}
}

func (r *resident) modelOptions(kind models.Kind) (options []config.Option) {
	for _, m := range r.engines.cache.List() {
		if m.Kind != kind {
			continue
		}
		label := m.Name + ": " + m.Note
		if !r.engines.cache.Installed(m) {
			label += fmt.Sprintf(" (downloads %s)", amount(r.engines.cache.DownloadSize(m)))
		}
		options = append(options, config.Option{Value: m.Name, Label: label})
	}
	return options
}

func deviceChoice(key, title string, kind sound.Kind, wanted string) config.Choice {
	c := config.Choice{Key: key, Title: title, Current: wanted, Options: []config.Option{{Label: "The system's default"}}}
	devices, _ := sound.List(kind) // having none is reported by whoever opens one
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
