package preferences

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"

	"jarvis/installer/engines"
	"jarvis/installer/entry"
	"jarvis/installer/shortcut"
	"jarvis/internal/base/config"
	"jarvis/internal/base/keys"
)

// AreSet reports whether GNOME runs Jarvis's commands at the keys.
func (s Shortcuts) AreSet() bool { return s.InGnome && shortcut.InGnome() }

// Set has GNOME do so.
func (Shortcuts) Set(chords config.Keys) error {
	talk, talkErr := keys.Parse(chords.Talk)
	dictate, dictateErr := keys.Parse(chords.Dictate)
	if err := errors.Join(talkErr, dictateErr); err != nil {
		return err
	}
	return shortcut.SetInGnome(engines.Program(), map[string]keys.Chord{"talk": talk, "dictate": dictate})
}

func (Shortcuts) remove() error { return shortcut.SetInGnome("", nil) }

// Advice tells the user how to set the talk key by hand.
func (Shortcuts) Advice(talk keys.Chord) string { return shortcut.Advice(engines.Program(), talk) }

// Application returns the id by which a portal knows Jarvis, and writes the desktop entry that it needs for that.
func (Shortcuts) Application() (id string, err error) {
	if _, absent := xdg.SearchDataFile("applications/" + entry.File); absent == nil {
		return entry.ID, nil
	}
	menu := filepath.Join(xdg.DataHome, "applications")
	if err := os.MkdirAll(menu, 0o755); err != nil {
		return "", err
	}
	return entry.ID, os.WriteFile(filepath.Join(menu, entry.File), entry.Text(engines.Launcher()), 0o644)
}
