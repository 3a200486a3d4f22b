package apps

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-ole/go-ole"
	"github.com/go-ole/go-ole/oleutil"

	"jarvis/internal/os/com"
	"jarvis/internal/os/opener"
)

// launcher is a shortcut's path, or an item of the shell's folder of apps.
type launcher struct{ target string }

func (launcher) rank() int { return 0 }

func (l launcher) launch(ctx context.Context) error { return opener.Open(ctx, l.target) }

// windowsRoles gives Windows' own programs the categories that desktop entries have.
var windowsRoles = map[string]string{
	"Notepad": "TextEditor", "Microsoft Edge": "WebBrowser", "Terminal": "TerminalEmulator", "Command Prompt": "TerminalEmulator",
	"File Explorer": "FileManager", "Calculator": "Calculator", "Outlook": "Email",
}

// installed lists what the Start menu does: the shell's apps, Store apps among them, and any further shortcuts.
func installed() []app {
	var apps []app
	add := func(name, target string) {
		known := slices.ContainsFunc(apps, func(a app) bool { return a.name == name })
		if !known && !strings.Contains(strings.ToLower(name), "uninstall") {
			apps = append(apps, app{name: name, roles: strings.Fields(windowsRoles[name]), launcher: launcher{target: target}})
		}
	}
	_ = com.Do(func() error { return shellApps(add) }) // the shortcuts below still serve
	for _, base := range []string{"APPDATA", "ProgramData"} {
		programs := filepath.Join(os.Getenv(base), `Microsoft\Windows\Start Menu\Programs`)
		_ = filepath.WalkDir(programs, func(path string, _ fs.DirEntry, _ error) error {
			if name, ok := strings.CutSuffix(filepath.Base(path), ".lnk"); ok {
				add(name, path)
			}
			return nil
		})
	}
	return apps
}

func shellApps(add func(name, target string)) error {
	unknown, err := oleutil.CreateObject("Shell.Application")
	if err != nil {
		return err
	}
	defer unknown.Release()
	shell, err := unknown.QueryInterface(ole.IID_IDispatch)
	if err != nil {
		return err
	}
	defer shell.Release()
	folder, err := oleutil.CallMethod(shell, "NameSpace", "shell:AppsFolder")
	if err != nil || folder.ToIDispatch() == nil {
		return err
	}
	defer folder.ToIDispatch().Release()
	items, err := oleutil.CallMethod(folder.ToIDispatch(), "Items")
	if err != nil {
		return err
	}
	defer items.ToIDispatch().Release()
	return oleutil.ForEach(items.ToIDispatch(), func(v *ole.VARIANT) error {
		item := v.ToIDispatch()
		defer item.Release()
		text := func(property string) string {
			value, err := oleutil.GetProperty(item, property)
			if err != nil {
				return ""
			}
			defer value.Clear() //nolint:errcheck // frees a string
			return value.ToString()
		}
		add(text("Name"), `shell:AppsFolder\`+text("Path"))
		return nil
	})
}
