package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"

	"jarvis/brain/persona"
	"jarvis/installer/autostart"
	"jarvis/installer/engines"
	"jarvis/installer/models"
	"jarvis/internal/base/config"
	"jarvis/internal/base/event"
	"jarvis/internal/base/home"
)

// These stand beside the keys of config.toml. The first two are kept by the system, and the others fetch a model and choose it.
const autostartKey, shortcutKey, modelKey, voiceKey, speechKey = "autostart", "gnome_shortcut", "model", "voice", "speech_model"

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
	case key == voiceKey || key == modelKey || key == speechKey:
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
		if m.Name == models.Parakeet { // if it does not arrive, the offer comes again, at the size that is then known
			_ = os.Remove(r.home.Milestone(offeredParakeet))
		}
		err := r.engines.cache.GetAsOffered(ctx, m)
		r.downloads.Delete(m.Name)
		r.bus.Publish(0, event.Progress{Task: m.Name})
		if err == nil {
			r.report(choose())
		} else if r.applySettings(); ctx.Err() == nil {
			r.report(err)
			r.offerParakeet()
		}
	}()
	return nil
}
