package desk

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"jarvis/installer/engines"
)

// System is a small Debian in the user's cache, for programs that the host has too old or not at all.
type System struct {
	name, packages string
	release        string // if it is not Debian 13
}

// The systems.
var (
	Bare  = System{name: "base"}
	Wine  = System{name: "wine", packages: "wine wine64 libpulse0 fonts-dejavu-core"}
	Gnome = System{name: "gnome", packages: "gnome-shell gnome-settings-daemon gnome-control-center xwayland dbus pipewire wireplumber " +
		"xdg-desktop-portal xdg-desktop-portal-gnome xdg-desktop-portal-gtk at-spi2-core python3-dbusmock libgl1-mesa-dri " +
		"libglib2.0-bin dconf-service gnome-text-editor fonts-dejavu-core"}
	// Debian 13's Plasma has no clipboard portal.
	Plasma = System{name: "plasma", release: "forky", packages: "kwin-wayland xwayland dbus pipewire wireplumber xdg-desktop-portal " +
		"xdg-desktop-portal-kde qt6-wayland kwin-style-breeze at-spi2-core libgl1-mesa-dri libglib2.0-bin kwrite wl-clipboard fonts-dejavu-core"}
)

// Root is its folder.
func (s System) Root() string {
	cache, _ := os.UserCacheDir() // without one, the models have no place either
	return filepath.Join(cache, "jarvis", "systems", s.name)
}

// Ensure installs it, through sudo unless this is root.
func (s System) Ensure(ctx context.Context) error {
	had, err := os.ReadFile(filepath.Join(s.Root(), "packages"))
	if err == nil && string(had) == s.packages {
		return nil
	}
	script, source := `cp -a "$2" "$0"`, Bare.Root()
	if s == Bare {
		script = `debootstrap --variant=minbase trixie "$0" "$2"`
		source, err = engines.DebianMirror(ctx)
	} else {
		err = Bare.Ensure(ctx)
	}
	if err != nil {
		return err
	}
	log.Printf("installing Debian into %s, as root", s.Root())
	if err := os.MkdirAll(filepath.Dir(s.Root()), 0o755); err != nil {
		return err
	}
	const apt = `; DEBIAN_FRONTEND=noninteractive chroot "$0" apt-get -qq -y --no-install-recommends `
	if s.release != "" {
		// A mirror's copy of such a release soon counts as stale, so the host's apt decides whether that matters.
		script += `; apt-config dump Acquire::Check-Valid-Until > "$0/etc/apt/apt.conf.d/50mirror"`
		script += `; sed -i s/trixie/` + s.release + `/ "$0/etc/apt/sources.list"` + apt + "update" + apt + "dist-upgrade"
	}
	script += apt + "install $1"
	script = `rm -rf --one-file-system "$0"; ` + script + `; echo 127.0.0.1 localhost > "$0/etc/hosts"; printf %s "$1" > "$0/packages"`
	command := AsRoot("sh", "-ec", script, s.Root(), s.packages, source)
	if out, err := exec.CommandContext(ctx, command[0], command[1:]...).CombinedOutput(); err != nil {
		return fmt.Errorf("installing %s: %w\n%s", s.name, err, out[max(0, len(out)-2000):])
	}
	return nil
}

// AsRoot puts sudo before a command, unless this is root.
func AsRoot(command ...string) []string {
	if os.Geteuid() == 0 {
		return command
	}
	return append([]string{"sudo"}, command...)
}

// Enter gives the words that run a command in the system, with no way to change it. The temporary folder and the given
// ones are the host's.
func (s System) Enter(folders ...string) []string {
	words := strings.Fields("bwrap --dev /dev --bind /dev/shm /dev/shm --proc /proc --tmpfs /run " +
		"--tmpfs /sys --dir /sys/fs/cgroup --ro-bind /sys/devices /sys/devices")
	for _, top := range strings.Fields("/usr /etc /var /bin /sbin /lib /lib64") {
		words = append(words, "--ro-bind", s.Root()+top, top)
	}
	words = append(words, "--ro-bind", "/etc/passwd", "/etc/passwd")
	for _, folder := range slices.Concat([]string{"/tmp", os.TempDir()}, folders) {
		words = append(words, "--bind", folder, folder)
	}
	return words
}
