package paths

import (
	"os"
	"path/filepath"

	"github.com/adrg/xdg"

	"jarvis/internal/base/home"
)

// Users is the policy for this user's folders, and the further ones of the settings. It keeps the tools from Jarvis's
// home, its program and its models.
func Users(h home.Home, folders []string, program, models string) Policy {
	own := []string{
		h.Settings(), h.Commands(), h.Database(), h.Database() + "-wal", h.Log(), h.RunDir(), h.Python(), h.Copies(),
		models, program, program + ".bin", filepath.Join(filepath.Dir(program), "engines"),
	}
	for _, dir := range []string{h.SettingsDir, h.DataDir} {
		if !Holds(dir, xdg.Home) { // JARVIS_HOME may be the home folder itself
			own = append(own, dir)
		}
	}
	dirs := xdg.UserDirs
	return Policy{
		Home:     xdg.Home,
		Folders:  folders,
		Own:      own,
		Programs: filepath.SplitList(os.Getenv("PATH")),
		StartUp:  []string{filepath.Join(xdg.ConfigHome, "autostart"), filepath.Join(xdg.ConfigHome, "systemd")},
		Named: map[string]string{
			"home": xdg.Home, "desktop": dirs.Desktop, "documents": dirs.Documents, "downloads": dirs.Download,
			"music": dirs.Music, "pictures": dirs.Pictures, "photos": dirs.Pictures, "videos": dirs.Videos,
		},
	}
}
