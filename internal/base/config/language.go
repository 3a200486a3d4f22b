package config

import "jarvis/internal/base/lang"

// Speaks returns the user's language.
func (a Assistant) Speaks() *lang.Language { return lang.Named(a.Language) }

// Languages names those that the user may choose.
func Languages() (names []string) {
	for _, l := range lang.All() {
		names = append(names, l.Name)
	}
	return names
}

// Setting is one key with its value.
type Setting struct{ Key, Value string }

// Voice is the setting that names the voice for a language.
func (c Config) Voice(l *lang.Language) Setting { return c.forLanguage(l, "speak", "voice") }

// SpeechModel is the setting that names the recogniser for a language.
func (c Config) SpeechModel(l *lang.Language) Setting { return c.forLanguage(l, "listen", "model") }

// forLanguage finds a language's own setting, such as speak.hinglish_voice, or else the general one.
func (c Config) forLanguage(l *lang.Language, section, name string) Setting {
	texts := c.Texts()
	key := section + "." + l.Name + "_" + name
	if _, hasOwn := texts[key]; !hasOwn {
		key = section + "." + name
	}
	return Setting{Key: key, Value: texts[key]}
}
