// Package autostart has the system start Jarvis when the user logs in.
package autostart

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"

	"jarvis/installer/entry"
	"jarvis/internal/base/atomicfile"
)

func file() string { return filepath.Join(xdg.ConfigHome, "autostart", entry.File) }

// Enabled reports whether Jarvis starts at login.
func Enabled() bool {
	_, err := os.Stat(file())
	return err == nil
}

// Set has program started at login, or no longer.
func Set(program string, on bool) error {
	if !on {
		return os.RemoveAll(file())
	}
	return errors.Join(os.MkdirAll(filepath.Dir(file()), 0o700), atomicfile.Write(file(), entry.Text(program)))
}
