package desk

import (
	_ "embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

var (
	//go:embed fonts.conf
	fontSettings []byte
	//go:embed bus.conf
	busSettings []byte
)

// borrowed is all that the desktop's programs are shown of /usr/share, so that nothing else on the machine changes what they do.
var borrowed = []struct {
	from, to string
	names    []string
}{
	{from: "fonts/truetype/dejavu", to: "fonts", names: []string{
		"DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSansMono.ttf", "DejaVuSansMono-Bold.ttf", "DejaVuSerif.ttf", "DejaVuSerif-Bold.ttf",
	}},
	{from: "applications", to: "applications", names: []string{
		"org.xfce.mousepad.desktop", "mousepad.desktop", "debian-xterm.desktop", "chromium.desktop",
	}},
	{from: "dbus-1/services", to: "services", names: []string{
		"org.a11y.Bus.service", "org.xfce.Xfconf.service", "ca.desrt.dconf.service", "org.knopwob.dunst.service",
	}},
	{from: ".", to: ".", names: []string{"glib-2.0", "gtksourceview-4", "icons", "mime", "themes", "xfce4"}},
}

// storeMenus hold entries that Jarvis reads whatever XDG_DATA_DIRS says.
var storeMenus = []string{"/var/lib/flatpak/exports/share/applications", "/var/lib/snapd/desktop/applications"}

// makeShare fills a folder that stands in for /usr/share, and returns the variables that lead programs to it.
func makeShare(share string) ([]string, error) {
	for _, b := range borrowed {
		if err := linkPresent(filepath.Join("/usr/share", b.from), filepath.Join(share, b.to), b.names); err != nil {
			return nil, err
		}
	}
	for _, store := range storeMenus {
		if err := hideEntries(store, filepath.Join(share, "applications")); err != nil {
			return nil, err
		}
	}
	fonts := filepath.Join(share, "fonts.conf")
	err := errors.Join(os.WriteFile(fonts, fontSettings, 0o644), os.WriteFile(filepath.Join(share, "bus.conf"), busSettings, 0o644))
	// Without the last two, the machine's favourite browser and terminal would be fallen back on.
	return []string{"XDG_DATA_DIRS=" + share, "FONTCONFIG_FILE=" + fonts, "BROWSER=false", "TERMINAL=xterm"}, err
}

// linkPresent passes over what is missing, since the desktop also runs without the programs that only tests need.
func linkPresent(from, to string, names []string) error {
	if err := os.MkdirAll(to, 0o755); err != nil {
		return err
	}
	for _, name := range names {
		if _, err := os.Stat(filepath.Join(from, name)); err != nil {
			continue
		}
		if err := os.Symlink(filepath.Join(from, name), filepath.Join(to, name)); err != nil {
			return err
		}
	}
	return nil
}

// hideEntries masks each of a store's entries with a hidden one of the same name, in a menu that is read before it.
func hideEntries(store, menu string) error {
	entries, _ := os.ReadDir(store) // what cannot be read is in no menu
	for _, entry := range entries {
		mask := filepath.Join(menu, entry.Name())
		if _, err := os.Lstat(mask); !errors.Is(err, fs.ErrNotExist) {
			continue // it is masked already, and writing would follow the link to the machine's own file
		}
		if err := os.WriteFile(mask, []byte("[Desktop Entry]\nHidden=true\n"), 0o644); err != nil {
			return err
		}
	}
	return nil
}
