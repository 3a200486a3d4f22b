package desk

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

//go:embed gnome.sh
var gnomeScript string

// StartWayland returns a headless GNOME, once Gnome has been installed. Its consent dialogs are accepted.
func StartWayland() (*Desk, error) { return start((*Desk).bootGnome) }

func (d *Desk) bootGnome(runtimeDir string) error {
	d.Env = append(d.Env, "XDG_CURRENT_DESKTOP=GNOME", "GSK_RENDERER=cairo")
	if err := d.bootWayland(Gnome, gnomeScript, editor{program: "gnome-text-editor", id: "org.gnome.TextEditor"}, "gsettings"); err != nil {
		return err
	}
	err := d.retry("dbus-send", "--session", "--print-reply", "--dest=org.gnome.Shell", "/org/gnome/Shell",
		"org.freedesktop.DBus.Properties.Set", "string:org.gnome.Shell", "string:OverviewActive", "variant:boolean:false")
	if err != nil {
		log, _ := os.ReadFile(filepath.Join(runtimeDir, "gnome.log"))
		return fmt.Errorf("%w\n%s", err, log[max(0, len(log)-2000):])
	}
	person, err := newGnomePerson(d.Bus)
	if err == nil {
		d.seat(person)
	}
	return err
}

// Xwayland gives the variables by which a program reaches the desktop's X server. The desktop's own programs go without.
func (d *Desk) Xwayland() []string {
	run := filepath.Join(d.dir, "run")
	if plasmas, err := os.ReadFile(filepath.Join(run, "xwayland")); err == nil {
		return strings.Fields(string(plasmas))
	}
	log, _ := os.ReadFile(filepath.Join(run, "gnome.log"))
	display := regexp.MustCompile(`public X11 display (:\d+)`).FindSubmatch(log)
	cookies, _ := filepath.Glob(filepath.Join(run, ".mutter-Xwaylandauth.*"))
	if display == nil || cookies == nil {
		return nil
	}
	return []string{"DISPLAY=" + string(display[1]), "XAUTHORITY=" + cookies[0]}
}
