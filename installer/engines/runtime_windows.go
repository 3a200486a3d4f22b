package engines

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"unsafe"

	"golang.org/x/sys/windows"
)

// visualC are the libraries of Microsoft's runtime that the engines need, each after those that it needs itself.
var visualC = []string{"vcruntime140.dll", "vcruntime140_1.dll", "msvcp140.dll", "msvcp140_1.dll", "vcomp140.dll"}

// versionIn goes by the library whose age matters.
func versionIn(dir string) (version runtimeVersion) {
	path := filepath.Join(dir, "msvcp140.dll")
	size, err := windows.GetFileVersionInfoSize(path, nil)
	if err != nil {
		return version
	}
	data := make([]byte, size)
	var info *windows.VS_FIXEDFILEINFO
	if windows.GetFileVersionInfo(path, 0, size, unsafe.Pointer(&data[0])) != nil ||
		windows.VerQueryValue(unsafe.Pointer(&data[0]), `\`, unsafe.Pointer(&info), &size) != nil {
		return version
	}
	return runtimeVersion{int(info.FileVersionMS >> 16), int(info.FileVersionMS & 0xffff), int(info.FileVersionLS >> 16)}
}

// loadRuntime loads the newer of the copies beside whisper and the system's, so that every engine in this process finds it.
func (e Engines) loadRuntime() error {
	system, err := windows.GetSystemDirectory()
	if err != nil {
		return err
	}
	takesSystems, err := chooseRuntime(versionIn(e.Whisper), versionIn(system))
	if err != nil {
		return err
	}
	folders := []string{e.Whisper, system}
	if takesSystems {
		slices.Reverse(folders)
		_ = e.addRuntime() // a program takes the copy beside it; one that is in use is replaced at a later start
	}
	for _, name := range visualC {
		loads := func(dir string) bool {
			_, err := windows.LoadLibraryEx(filepath.Join(dir, name), 0, windows.LOAD_WITH_ALTERED_SEARCH_PATH)
			return err == nil
		}
		if !slices.ContainsFunc(folders, loads) {
			return replies.Say("no_runtime").Text("library", name).OrRun("winget install Microsoft.VCRedist.2015+.x64").Err()
		}
	}
	return nil
}

// addRuntime puts this system's copies beside each engine that has none, or older ones.
func (e Engines) addRuntime() error {
	system, err := windows.GetSystemDirectory()
	for _, dir := range []string{e.Whisper, filepath.Dir(e.Llama), filepath.Dir(e.Espeak)} {
		if !filepath.IsAbs(dir) || e.Route == ForTests || !versionIn(dir).isBefore(versionIn(system)) {
			continue
		}
		for _, name := range visualC {
			if _, absent := os.Stat(filepath.Join(system, name)); absent == nil {
				err = errors.Join(err, copyFile(filepath.Join(system, name), filepath.Join(dir, name)))
			}
		}
	}
	return err
}
