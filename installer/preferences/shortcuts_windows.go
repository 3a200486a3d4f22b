package preferences

import (
	"errors"

	"jarvis/internal/base/config"
	"jarvis/internal/base/keys"
)

// AreSet is false, since Windows lets a program grab its keys.
func (Shortcuts) AreSet() bool { return false }

// Set is for GNOME only.
func (Shortcuts) Set(config.Keys) error { return errors.ErrUnsupported }

func (Shortcuts) remove() error { return errors.ErrUnsupported }

// Advice is not needed here.
func (Shortcuts) Advice(keys.Chord) string { return "" }

// Application is for portals only.
func (Shortcuts) Application() (id string, err error) { return "", errors.ErrUnsupported }
