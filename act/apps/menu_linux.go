package apps

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrg/xdg"
	"github.com/google/shlex"
	"gopkg.in/ini.v1"

	"jarvis/internal/base/child"
)

// launcher is how a desktop entry starts its program.
type launcher struct {
	command  []string
	dir      string
	terminal bool
}

// rank puts a program with a window of its own before one that needs a terminal.
func (l launcher) rank() int {
	if l.terminal {
		return 1
	}
	return 0
}

func (l launcher) launch(ctx context.Context) error {
	command := l.command
	if l.terminal {
		command = append([]string{cmp.Or(os.Getenv("TERMINAL"), "x-terminal-emulator"), "-e"}, command...)
	}
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = cmp.Or(l.dir, xdg.Home)
	return child.Launch(ctx, cmd)
}

// installed reads the desktop entries. Flatpak's and Snap's are included even where the session does not name them.
func installed() []app {
	return readMenu(slices.Concat([]string{xdg.DataHome}, xdg.DataDirs,
		[]string{filepath.Join(xdg.DataHome, "flatpak/exports/share"), "/var/lib/flatpak/exports/share", "/var/lib/snapd/desktop"}))
}

func readMenu(dataDirs []string) []app {
	var apps []app
	seen := map[string]bool{} // an entry hides those of the same name in later folders
	for _, dir := range dataDirs {
		entries := os.DirFS(filepath.Join(dir, "applications"))
		_ = fs.WalkDir(entries, ".", func(name string, _ fs.DirEntry, _ error) error { // what cannot be read is in no menu
			id, isEntry := strings.CutSuffix(name, ".desktop")
			if !isEntry || seen[id] {
				return nil
			}
			seen[id] = true
			data, _ := fs.ReadFile(entries, name)
			if a, shown := parseEntry(data, id); shown {
				apps = append(apps, a)
			}
			return nil
		})
	}
	return apps
}

// menuEntry is the keys of a desktop entry.
type menuEntry map[string]string

func (e menuEntry) list(key string) []string {
	return strings.FieldsFunc(e[key], func(r rune) bool { return r == ';' })
}

func (e menuEntry) shown() bool {
	here := func(desktop string) bool {
		return slices.Contains(strings.Split(os.Getenv("XDG_CURRENT_DESKTOP"), ":"), desktop)
	}
	switch {
	case e["Type"] != "Application", e["NoDisplay"] == "true", e["Hidden"] == "true":
		return false
	case slices.ContainsFunc(e.list("NotShowIn"), here):
		return false
	case e["OnlyShowIn"] != "" && !slices.ContainsFunc(e.list("OnlyShowIn"), here):
		return false
	case e["TryExec"] == "":
		return true
	}
	_, err := exec.LookPath(e["TryExec"])
	return err == nil
}

func parseEntry(data []byte, id string) (app, bool) {
	file, err := ini.LoadSources(ini.LoadOptions{
		IgnoreInlineComment:     true,
		IgnoreContinuation:      true,
		SkipUnrecognizableLines: true,
		PreserveSurroundedQuote: true,
		KeyValueDelimiters:      "=",
	}, data)
	if err != nil {
		return app{}, false
	}
	entry := menuEntry(file.Section("Desktop Entry").KeysHash())
	command := commandOf(entry["Exec"])
	if !entry.shown() || len(command) == 0 {
		return app{}, false
	}
	language, _, _ := strings.Cut(os.Getenv("LANG"), "_")
	a := app{
		name:     cmp.Or(entry["Name["+language+"]"], entry["Name"], id),
		aliases:  []string{entry["Name"], id, id[strings.LastIndex(id, ".")+1:], entry["StartupWMClass"]},
		roles:    append(entry.list("Categories"), entry.list("GenericName")...),
		launcher: launcher{command: command, dir: entry["Path"], terminal: entry["Terminal"] == "true"},
	}
	if len(command) == 1 { // with arguments it may be only a wrapper, such as flatpak or sh
		a.aliases = append(a.aliases, filepath.Base(command[0]))
	}
	return a, true
}

// commandOf splits an Exec line, without its places for files and Flatpak's markers around them.
func commandOf(line string) []string {
	args, _ := shlex.Split(strings.NewReplacer(`\\`, `\`, `\s`, " ").Replace(line)) // a broken line gives no command
	args = slices.DeleteFunc(args, func(arg string) bool {
		return (len(arg) == 2 && arg[0] == '%' && arg != "%%") || strings.HasPrefix(arg, "@@")
	})
	codes := strings.NewReplacer("%%", "%", "%u", "", "%U", "", "%f", "", "%F", "")
	for i, arg := range args {
		args[i] = codes.Replace(arg)
	}
	return args
}
