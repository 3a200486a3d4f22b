package app

import (
	"errors"
	"fmt"
	"strings"

	"jarvis/installer/models"
	"jarvis/internal/base/config"
	"jarvis/internal/base/home"
)

// Choose writes a model into the setting that it is for.
func Choose(h home.Home, s config.Config, m models.Model) error {
	set := func(key, value string) error { return config.Set(h.Settings(), key, value) }
	switch {
	case m.Kind == models.Speech && !m.Parakeet && (m.Hinglish || s.Assistant.Hinglish()):
		return set("listen.hinglish_model", m.Name)
	case m.Kind == models.Speech:
		return set("listen.model", m.Name)
	case m.Kind == models.Voice && m.Hinglish:
		return set("speak.hinglish_voice", m.Name)
	case m.Kind == models.Voice:
		return set("speak.voice", m.Name)
	case m.Kind == models.Language && ServerURL(s.Model) != "":
		return errors.Join(set("model.local", m.Name), set("model.url", ""), set("model.preset", ""))
	case m.Kind == models.Language:
		return set("model.local", m.Name)
	}
	return nil
}

// Unchoose puts each setting that names a model back to its default.
func Unchoose(h home.Home, s config.Config, m models.Model) (err error) {
	choices := func(s config.Config) map[string]string {
		return map[string]string{"listen.model": s.Listen.Model, "listen.hinglish_model": s.Listen.HinglishModel,
			"speak.voice": s.Speak.Voice, "speak.hinglish_voice": s.Speak.HinglishVoice, "model.local": s.Model.Local}
	}
	for key, name := range choices(s) {
		if strings.EqualFold(name, m.Name) {
			err = errors.Join(err, config.Set(h.Settings(), key, choices(config.Default())[key]))
		}
	}
	return err
}

// SuggestedLanguageModel names the default for this machine's memory.
func SuggestedLanguageModel() string {
	if thisMachine().Memory == 0 {
		return models.LightLanguage
	}
	return models.DefaultLanguage(thisMachine().Memory)
}

// LanguageModel returns the installed model that the settings choose. It is never fetched unasked, being gigabytes.
func LanguageModel(cache models.Cache, settings config.Model) (models.Model, error) {
	if settings.Local != "" {
		m, err := cache.Find(settings.Local)
		if err == nil && m.Kind != models.Language {
			err = fmt.Errorf("[model] local names %s, which is a %s model", m.Name, m.Kind)
		} else if err == nil && !cache.Installed(m) {
			err = fmt.Errorf("the language model %s is not installed; run `jarvis models get %[1]s`", m.Name)
		}
		return m, err
	}
	suggested, _ := cache.Find(SuggestedLanguageModel()) // it is in the catalogue
	for _, m := range append([]models.Model{suggested}, cache.List()...) {
		if m.Kind == models.Language && cache.Installed(m) {
			return m, nil
		}
	}
	advice := fmt.Sprintf("`jarvis models use %s`, the light choice", models.LightLanguage)
	if cache.Refusal(suggested) == "" {
		advice = fmt.Sprintf("`jarvis models use %s`, or %s", suggested.Name, advice)
	}
	return models.Model{}, fmt.Errorf("that needs a language model, and none is installed. Everyday commands work without one. To get one, run %s", advice)
}
