package persona

import (
	"jarvis/internal/base/config"
	"jarvis/internal/base/lang"
)

// Chosen is the persona of the settings in its mode. It speaks its own language, unless the user has chosen another
// than English. With a broken file it is still in the user's language.
func Chosen(dir string, s config.Assistant) (Character, error) {
	c, err := Load(dir, s.Persona, s.Mode, s.Name)
	users := s.Speaks()
	if users == lang.English || users == c.Speaks() {
		return c, err
	}
	c.language = users
	c.Hinglish = users == lang.Named(hinglishName)
	c.Instruction += " " + users.Instruction
	return c, err
}

// Check says why a persona of dir cannot be chosen.
func Check(dir, persona string) error {
	_, err := Load(dir, persona, Modes[0], "")
	return err
}
