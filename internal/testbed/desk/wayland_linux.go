package desk

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jarvis/installer/entry"
)

// editor is a desktop's own text editor.
type editor struct{ program, id string }

// bootWayland runs a system's session, and lends the host its editor and some other programs.
func (d *Desk) bootWayland(system System, session string, e editor, others ...string) error {
	programs := filepath.Join(d.dir, "bin")
	d.Env = append(d.Env, "XDG_SESSION_TYPE=wayland", "WAYLAND_DISPLAY=wayland-0", "DBUS_SESSION_BUS_ADDRESS="+d.Bus,
		"PATH="+programs+":"+os.Getenv("PATH"))
	// It has no network, since GNOME's online accounts start by themselves.
	enter := append(system.Enter(), "--unshare-net")
	menu := filepath.Join(d.Home, ".local/share/applications")
	err := errors.Join(os.MkdirAll(menu, 0o755), os.Mkdir(programs, 0o755))
	for _, name := range append(others, e.program) {
		script := fmt.Sprintf("#!/bin/sh\nexec '%s' /usr/bin/%s \"$@\"\n", strings.Join(enter, "' '"), name)
		err = errors.Join(err, os.WriteFile(filepath.Join(programs, name), []byte(script), 0o755))
	}
	text := "[Desktop Entry]\nType=Application\nName=Text Editor\nExec=" + e.program + " %U\nCategories=Utility;TextEditor;\n"
	err = errors.Join(err,
		os.WriteFile(filepath.Join(menu, e.id+".desktop"), []byte(text), 0o644),
		// The portal takes only an entry whose program it can find, and the host's files are not in its sight.
		os.WriteFile(filepath.Join(menu, entry.File), entry.Text("/usr/bin/true"), 0o644),
	)
	if err != nil {
		return err
	}
	return d.start(d.Command(enter[0], slices.Concat(enter[1:], []string{"--chdir", d.Home, "sh", "-c", session})...))
}

// seat has a person answer the desktop's dialogs from now on.
func (d *Desk) seat(person *Person) {
	ctx, leave := context.WithCancel(context.Background())
	d.Person, d.leave = person, leave
	go person.consent(ctx)
}
