package engines

import (
	"errors"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// visualC are the libraries of Microsoft's runtime that the engines need, each after those that it needs itself.
var visualC = []string{"vcruntime140.dll", "vcruntime140_1.dll", "msvcp140.dll", "msvcp140_1.dll", "vcomp140.dll"}

// loadRuntime loads the copies beside whisper, or else the system's, so that every engine in this process finds them.
func (e Engines) loadRuntime() error {
	for _, name := range visualC {
		if _, err := windows.LoadLibraryEx(filepath.Join(e.Whisper, name), 0, windows.LOAD_WITH_ALTERED_SEARCH_PATH); err == nil {
			continue
		}
		if _, err := windows.LoadLibraryEx(name, 0, windows.LOAD_LIBRARY_SEARCH_SYSTEM32); err != nil {
			return replies.Say("no_runtime").Text("library", name).Err()
		}
	}
	return nil
}

// addRuntime puts this system's copies beside the engines, if it has any.
func (e Engines) addRuntime() error {
	system, err := windows.GetSystemDirectory()
	for _, name := range visualC {
		for _, dir := range []string{e.Whisper, filepath.Dir(e.Llama), filepath.Dir(e.Espeak)} {
			if _, absent := os.Stat(filepath.Join(system, name)); absent == nil && filepath.IsAbs(dir) {
				err = errors.Join(err, copyFile(filepath.Join(system, name), filepath.Join(dir, name)))
			}
		}
	}
	return err
}
