package app

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"jarvis/brain/persona"
	"jarvis/installer/autostart"
	"jarvis/installer/engines"
	"jarvis/installer/models"
	"jarvis/internal/config"
	"jarvis/internal/event"
	"jarvis/internal/home"
	"jarvis/internal/sound"
)

// These stand beside the keys of config.toml. The first two are kept by the system, and the others fetch a model and choose it.
const autostartKey, shortcutKey, modelKey, voiceKey = "autostart", "gnome_shortcut", "model", "voice"

// Values gives each setting that Change takes.
func Values(s config.Config) map[string]string {
	values := s.Texts()
	values[autostartKey] = strconv.FormatBool(autostart.Enabled())
	if offered, on := gnomeShortcut(); offered {
		values[shortcutKey] = strconv.FormatBool(on)
	}
	return values
}

// Change stores one setting.
func Change(h home.Home, s config.Config, key, value string) error {
	switch on := value == "true" || value == "on"; key {
	case autostartKey, shortcutKey:
		if !on && value != "false" && value != "off" {
			return fmt.Errorf("%s must be true or false, and not %.40q", key, value)
		} else if key == shortcutKey {
			return setGnomeShortcut(s.Keys, on)
		}
		return autostart.Set(engines.Launcher(), on)
	case "assistant.persona":
		if _, err := persona.Load(h.SettingsDir, value, persona.Modes[0], ""); err != nil {
			return err
		}
	}
	return config.SetText(h.Settings(), key, value)
}

// change stores a setting and applies it.
func (r *resident) change(key, value string) error {
	switch {
	case key == voiceKey && value == SystemVoice:
		key = r.engines.voiceSetting()
	case key == voiceKey || key == modelKey:
		return r.fetchAndChoose(key, value)
	case key == "speak.muted" && value == "true":
		r.brain.Halt()
	}
	if err := Change(r.home, r.settings(), key, value); err != nil {
		return err
	}
	return r.refresh()
}

// fetchAndChoose returns at once if the model has to be downloaded, and switches to it once it is there.
func (r *resident) fetchAndChoose(key, name string) error {
	m, err := r.engines.cache.Find(name)
	if err != nil {
		return err
	}
	choose := func() error {
		if key == voiceKey && m.Kind == models.Voice {
			return r.change(r.engines.voiceSetting(), m.Name)
		}
		return errors.Join(Choose(r.home, r.settings(), m), r.refresh())
	}
	if r.engines.cache.Installed(m) {
		return choose()
	}
	ctx, cancel := context.WithCancel(r.engines.life)
	if _, running := r.downloads.LoadOrStore(m.Name, cancel); running {
		cancel()
		return nil
	}
	go func() {
		defer cancel()
		err := r.engines.cache.Get(ctx, m)
		r.downloads.Delete(m.Name)
		r.bus.Publish(0, event.Progress{Task: m.Name})
		if err == nil {
			r.report(choose())
		} else if r.applySettings(); ctx.Err() == nil {
			r.report(err)
		}
	}()
	return nil
}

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
			label += fmt.Sprintf(" (downloads %d MB)", r.downloadSize(m)/1e6)
		}
		options = append(options, config.Option{Value: m.Name, Label: label})
	}
	return options
}

// downloadSize includes the model that this one needs, unless that is there.
func (r *resident) downloadSize(m models.Model) int64 {
	if needed, err := r.engines.cache.Find(m.Needs); err == nil && !r.engines.cache.Installed(needed) {
		return m.DownloadSize() + needed.DownloadSize()
	}
	return m.DownloadSize()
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
