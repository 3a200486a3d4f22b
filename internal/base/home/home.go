// Package home finds the folders that hold one user's settings and data.
package home

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"
)

// Home is where one copy of Jarvis keeps its things.
type Home struct {
	SettingsDir string
	DataDir     string
}

// Open returns the folder that JARVIS_HOME names, or the system's own folders, and creates them for this user alone.
func Open() (Home, error) {
	h := Home{SettingsDir: filepath.Join(xdg.ConfigHome, "jarvis"), DataDir: filepath.Join(xdg.DataHome, "jarvis")}
	if dir := os.Getenv("JARVIS_HOME"); dir != "" {
		dir, err := filepath.Abs(dir)
		if err != nil {
			return Home{}, err
		}
		h = Home{SettingsDir: dir, DataDir: dir}
	}
	if err := errors.Join(os.MkdirAll(h.SettingsDir, 0o700), os.MkdirAll(h.RunDir(), 0o700)); err != nil {
		return Home{}, fmt.Errorf("no folder for settings and data (JARVIS_HOME moves it): %w", err)
	}
	return h, nil
}

// Settings is the path of config.toml.
func (h Home) Settings() string { return filepath.Join(h.SettingsDir, "config.toml") }

// Commands is the path of commands.toml.
func (h Home) Commands() string { return filepath.Join(h.SettingsDir, "commands.toml") }

// Database is the path of the SQLite file.
func (h Home) Database() string { return filepath.Join(h.DataDir, "jarvis.db") }

// Log is the path of the log.
func (h Home) Log() string { return filepath.Join(h.DataDir, "jarvis.log") }

// Python holds Jarvis's own virtual environments.
func (h Home) Python() string { return filepath.Join(h.DataDir, "python") }

// Prefixes holds the language model's saved state for the start of its prompt.
func (h Home) Prefixes() string { return filepath.Join(h.DataDir, "prefix") }

// Lowered is the path of the journal of other programs' levels, while they are lowered.
func (h Home) Lowered() string { return filepath.Join(h.RunDir(), "lowered.json") }

// Milestone is the path of an empty file that says that something has happened once.
func (h Home) Milestone(name string) string { return filepath.Join(h.RunDir(), name) }

// Reach marks a milestone, and reports whether that is the first time.
func (h Home) Reach(milestone string) bool {
	file, err := os.OpenFile(h.Milestone(milestone), os.O_CREATE|os.O_EXCL, 0o600)
	return err == nil && file.Close() == nil
}

// Consent is the path of the token by which a Wayland desktop remembers that Jarvis may work it.
func (h Home) Consent() string { return filepath.Join(h.RunDir(), "consent") }

// Token is the path of the page's token.
func (h Home) Token() string { return filepath.Join(h.RunDir(), "token") }

// Lock is the path of the file that the copy serving this home keeps locked.
func (h Home) Lock() string { return filepath.Join(h.RunDir(), "lock") }

// RunDir holds the lock and the control socket.
func (h Home) RunDir() string { return filepath.Join(h.DataDir, "run") }

// Copies holds what can be made again: indexes, and the last copy of each feed and subscription.
func (h Home) Copies() string { return filepath.Join(h.DataDir, "copies") }
