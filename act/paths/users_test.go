package paths

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/adrg/xdg"

	"jarvis/internal/base/home"
)

func TestJarvisOwnsItsFolderUnlessThatIsTheUsersHome(t *testing.T) {
	t.Parallel()
	for dir, wantWhole := range map[string]bool{filepath.Join(xdg.Home, "jarvis"): true, xdg.Home: false} {
		h := home.Home{SettingsDir: dir, DataDir: dir}
		own := Users(h, nil, "program", "models").Own
		if slices.Contains(own, dir) != wantWhole {
			t.Errorf("with its home in %s, Jarvis owns %q", dir, own)
		}
		for _, file := range []string{h.Settings(), h.Commands(), h.Database(), "program", "models"} {
			if !slices.Contains(own, file) {
				t.Errorf("with its home in %s, %s is not kept from the tools", dir, file)
			}
		}
	}
}
