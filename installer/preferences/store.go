// Package preferences is the settings as the menu, the page and the command line change them: those of config.toml,
// those that the system keeps, and the choice of models with their downloads.
package preferences

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"jarvis/installer/autostart"
	"jarvis/installer/engines"
	"jarvis/installer/models"
	"jarvis/installer/supply"
	"jarvis/internal/base/config"
	"jarvis/internal/base/home"
	"jarvis/internal/base/keys"
	"jarvis/internal/base/lang"
)

// These stand beside the keys of config.toml, and are kept by the system.
const autostartKey, shortcutKey = "autostart", "gnome_shortcut"

// Store writes settings down. It applies none.
type Store struct {
	Home         home.Home
	Settings     func() config.Config
	Shortcuts    Shortcuts
	CheckPersona func(settingsDir, name string) error
}

// Values gives each setting that Set takes.
func (s Store) Values() map[string]string {
	values := s.Settings().Texts()
	values[autostartKey] = strconv.FormatBool(autostart.Enabled())
	if s.Shortcuts.InGnome {
		values[shortcutKey] = strconv.FormatBool(s.Shortcuts.AreSet())
	}
	return values
}

// Set stores one setting.
func (s Store) Set(key, value string) error {
	switch key {
	case autostartKey, shortcutKey:
		return s.setInSystem(key, value)
	case "assistant.persona":
		if err := s.CheckPersona(s.Home.SettingsDir, value); err != nil {
			return err
		}
	case "assistant.name":
		if strings.TrimSpace(value) != "" && !strings.ContainsFunc(value, unicode.IsLetter) {
			return config.ValueError{Key: key, Problem: "cannot be said, so it cannot be answered to; give a name in letters"}
		}
	case "keys.talk", "keys.dictate", "keys.approve", "keys.deny":
		if _, err := s.chordFor(key, value); err != nil {
			return err
		}
	}
	return config.SetText(s.Home.Settings(), key, value)
}

// chordFor refuses a chord that other programs need, or that is another of Jarvis's keys.
func (s Store) chordFor(key, value string) (keys.Chord, error) {
	chord, err := keys.ParseGlobal(value)
	if err != nil {
		return chord, err
	}
	for other, text := range s.Settings().Texts() {
		use, isKey := strings.CutPrefix(other, "keys.")
		if taken, _ := keys.Parse(text); isKey && other != key && taken == chord {
			return chord, fmt.Errorf("%s is the %s key already", chord, use)
		}
	}
	return chord, nil
}

func (s Store) setInSystem(key, value string) error {
	on := value == "true" || value == "on"
	switch {
	case !on && value != "false" && value != "off":
		return fmt.Errorf("%s must be true or false, and not %.40q", key, value)
	case key == autostartKey:
		return autostart.Set(engines.Launcher(), on)
	case on:
		return s.Shortcuts.Set(s.Settings().Keys)
	}
	return s.Shortcuts.remove()
}

// Choose writes a model into the setting that it is for.
func (s Store) Choose(m models.Model) error {
	settings, language := s.Settings(), supply.MadeFor(m)
	set := func(key, value string) error { return config.Set(s.Home.Settings(), key, value) }
	switch {
	case m.Kind == models.Speech:
		if language == lang.English && !m.Parakeet { // whisper hears the user's language too
			language = settings.Assistant.Speaks()
		}
		return set(settings.SpeechModel(language).Key, m.Name)
	case m.Kind == models.Voice:
		return set(settings.Voice(language).Key, m.Name)
	case m.Kind == models.Language && settings.Model.IsOutside():
		return errors.Join(set("model.local", m.Name), set("model.url", ""), set("model.preset", ""))
	case m.Kind == models.Language:
		return set("model.local", m.Name)
	}
	return nil
}

// Unchoose puts each setting that names a model back to its default.
func (s Store) Unchoose(m models.Model) (err error) {
	defaults := config.Default().Texts()
	for _, setting := range namingModels(s.Settings()) {
		if strings.EqualFold(setting.Value, m.Name) {
			err = errors.Join(err, config.Set(s.Home.Settings(), setting.Key, defaults[setting.Key]))
		}
	}
	return err
}

func namingModels(c config.Config) []config.Setting {
	settings := []config.Setting{{Key: "model.local", Value: c.Model.Local}}
	for _, l := range lang.All() {
		settings = append(settings, c.SpeechModel(l), c.Voice(l))
	}
	return settings
}
