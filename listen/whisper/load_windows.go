package whisper

import (
	"fmt"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// loadLibraries loads the DLLs by their whole path, so that the delay-loaded imports find them.
func loadLibraries(dir string) error {
	if _, err := windows.LoadLibraryEx(filepath.Join(dir, "whisper.dll"), 0, windows.LOAD_WITH_ALTERED_SEARCH_PATH); err != nil {
		return fmt.Errorf("whisper.dll did not load (%w); it needs Microsoft's Visual C++ Redistributable", err)
	}
	return nil
}
