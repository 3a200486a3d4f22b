package config

import (
	"os"
	"path/filepath"
	"testing"
)

func TestEverySettingCanBeSetFromItsTextBesideDottedKeys(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "config.toml")
	os.WriteFile(path, []byte("version = 1\nspeak.muted = true\n[listen]\n"), 0o600)
	for key, text := range Default().Texts() {
		if err := SetText(path, key, text); err != nil {
			t.Error(err)
		}
	}
	SetText(path, "listen.wake", "On")
	if c, err := Load(path); err != nil || c.Speak.Muted || !c.Listen.Wake {
		t.Errorf("%+v, %v", c, err)
	}
}
