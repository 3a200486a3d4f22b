package desk

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"jarvis/installer/entry"
)

//go:embed gnome.sh
var gnomeScript string

// StartWayland returns a headless GNOME, once Gnome has been installed. Its consent dialogs are accepted.
func StartWayland() (*Desk, error) { return start((*Desk).bootGnome) }

func (d *Desk) bootGnome(runtimeDir string) error {
	programs := filepath.Join(d.dir, "bin")
	d.Env = append(d.Env, "XDG_SESSION_TYPE=wayland", "XDG_CURRENT_DESKTOP=GNOME", "WAYLAND_DISPLAY=wayland-0", "GSK_RENDERER=cairo",
		"DBUS_SESSION_BUS_ADDRESS="+d.Bus, "PATH="+programs+":"+os.Getenv("PATH"))
	// It has no network, since its online accounts start by themselves.
	enter := append(Gnome.Enter(), "--unshare-net")
	if err := d.lendGnomesPrograms(programs, enter); err != nil {
		return err
	}
	if err := d.start(d.Command(enter[0], slices.Concat(enter[1:], []string{"--chdir", d.Home, "sh", "-c", gnomeScript})...)); err != nil {
		return err
	}
	err := d.retry("dbus-send", "--session", "--print-reply", "--dest=org.gnome.Shell", "/org/gnome/Shell",
		"org.freedesktop.DBus.Properties.Set", "string:org.gnome.Shell", "string:OverviewActive", "variant:boolean:false")
	if err != nil {
		log, _ := os.ReadFile(filepath.Join(runtimeDir, "gnome.log"))
		return fmt.Errorf("%w\n%s", err, log[max(0, len(log)-2000):])
	}
	d.Person, err = newPerson(d.Bus)
	if err != nil {
		return err
	}
	ctx, leave := context.WithCancel(context.Background())
	d.leave = leave
	go d.Person.consent(ctx)
	return nil
}

// lendGnomesPrograms puts scripts that run them in a folder, and the editor in the menu.
func (d *Desk) lendGnomesPrograms(folder string, enter []string) error {
	menu := filepath.Join(d.Home, ".local/share/applications")
	err := errors.Join(os.MkdirAll(menu, 0o755), os.Mkdir(folder, 0o755))
	for _, name := range []string{"gnome-text-editor", "gsettings"} {
		script := fmt.Sprintf("#!/bin/sh\nexec '%s' /usr/bin/%s \"$@\"\n", strings.Join(enter, "' '"), name)
		err = errors.Join(err, os.WriteFile(filepath.Join(folder, name), []byte(script), 0o755))
	}
	editor := "[Desktop Entry]\nType=Application\nName=Text Editor\nExec=gnome-text-editor %U\nCategories=Utility;TextEditor;\n"
	return errors.Join(err,
		os.WriteFile(filepath.Join(menu, "org.gnome.TextEditor.desktop"), []byte(editor), 0o644),
		// The portal takes only an entry whose program it can find, and the host's files are not in its sight.
		os.WriteFile(filepath.Join(menu, entry.File), entry.Text("/usr/bin/true"), 0o644),
	)
}

// Xwayland gives the variables by which a program reaches GNOME's X server. The desktop's own programs go without.
func (d *Desk) Xwayland() []string {
	run := filepath.Join(d.dir, "run")
	log, _ := os.ReadFile(filepath.Join(run, "gnome.log"))
	display := regexp.MustCompile(`public X11 display (:\d+)`).FindSubmatch(log)
	cookies, _ := filepath.Glob(filepath.Join(run, ".mutter-Xwaylandauth.*"))
	if display == nil || cookies == nil {
		return nil
	}
	return []string{"DISPLAY=" + string(display[1]), "XAUTHORITY=" + cookies[0]}
}
