package autostart

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/adrg/xdg"
)

func TestStartingAtLoginIsTurnedOnAndOff(t *testing.T) {
	config := t.TempDir()
	t.Cleanup(xdg.Reload)
	t.Setenv("XDG_CONFIG_HOME", config)
	xdg.Reload()
	for _, on := range []bool{false, true, true, false} {
		err := Set("/opt/jarvis", on)
		if err != nil || Enabled() != on {
			t.Fatalf("after turning it to %v: %v, %v", on, Enabled(), err)
		}
		entry, _ := os.ReadFile(filepath.Join(config, "autostart", "local.jarvis.Jarvis.desktop"))
		if strings.Contains(string(entry), `Exec="/opt/jarvis"`) != on {
			t.Errorf("after turning it to %v, the entry is %q", on, entry)
		}
	}
}
