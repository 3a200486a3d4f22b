package ggml

import (
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// loadLibraries loads the DLLs by their whole path, so that the delay-loaded imports find them.
func loadLibraries(dir string, names ...string) error {
	for _, name := range names {
		if _, err := windows.LoadLibraryEx(filepath.Join(dir, name+".dll"), 0, windows.LOAD_WITH_ALTERED_SEARCH_PATH); err != nil {
			return fmt.Errorf("%s.dll did not load (%w); delete %s, and the engines are fetched again", name, err, filepath.Dir(dir))
		}
	}
	return nil
}

// Has reports whether the engines have a library.
func Has(libraries, name string) bool {
	_, err := os.Stat(filepath.Join(libraries, name+".dll"))
	return err == nil
}

type thread uint32

func thisThread() thread { return thread(windows.GetCurrentThreadId()) }

// The package's variables are set on the main thread.
var mainThread = thisThread()

func isMainThread() bool { return thisThread() == mainThread }

var setThreadPriority = windows.NewLazySystemDLL("kernel32.dll").NewProc("SetThreadPriority")

// giveWay ignores a failure, after which the work only competes for a while.
func (t thread) giveWay() {
	idle := -15
	if handle, err := windows.OpenThread(windows.THREAD_SET_INFORMATION, false, uint32(t)); err == nil {
		_, _, _ = setThreadPriority.Call(uintptr(handle), uintptr(idle))
		_ = windows.CloseHandle(handle)
	}
}
