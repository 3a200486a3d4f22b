package desk

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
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
		"DBUS_SESSION_BUS_ADDRESS=unix:path="+runtimeDir+"/bus", "PATH="+programs+":"+os.Getenv("PATH"))
	// It has no network, since its online accounts start by themselves.
	enter := append(Gnome.Enter(), "--unshare-net")
	menu := filepath.Join(d.Home, ".local/share/applications")
	err := errors.Join(os.MkdirAll(menu, 0o755), os.Mkdir(programs, 0o755))
	for _, name := range []string{"gnome-text-editor", "gsettings"} {
		script := fmt.Sprintf("#!/bin/sh\nexec '%s' /usr/bin/%s \"$@\"\n", strings.Join(enter, "' '"), name)
		err = errors.Join(err, os.WriteFile(filepath.Join(programs, name), []byte(script), 0o755))
	}
	editor := "[Desktop Entry]\nType=Application\nName=Text Editor\nExec=gnome-text-editor %U\nCategories=Utility;TextEditor;\n"
	// The portal takes only an entry whose program it can find, and the host's files are not in its sight.
	err = errors.Join(err, os.WriteFile(filepath.Join(menu, "org.gnome.TextEditor.desktop"), []byte(editor), 0o644), os.WriteFile(filepath.Join(menu, entry.File), entry.Text("/usr/bin/true"), 0o644))
	if err != nil {
		return err
	}
	if err := d.start(d.Command(enter[0], slices.Concat(enter[1:], []string{"--chdir", d.Home, "sh", "-c", gnomeScript})...)); err != nil {
		return err
	}
	shell := []string{"dbus-send", "--session", "--print-reply", "--dest=org.gnome.Shell", "/org/gnome/Shell", "org.freedesktop.DBus.Properties.Set", "string:org.gnome.Shell", "string:OverviewActive"}
	if err := d.retry(append(shell, "variant:boolean:false")); err != nil {
		log, _ := os.ReadFile(filepath.Join(runtimeDir, "gnome.log"))
		return fmt.Errorf("%w\n%s", err, log[max(0, len(log)-2000):])
	}
	if d.Person, err = newPerson(runtimeDir); err != nil {
		return err
	}
	ctx, leave := context.WithCancel(context.Background())
	d.leave = leave
	go d.Person.consent(ctx)
	return nil
}
