package whisper

import (
	"fmt"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// loadLibraries loads the DLLs by their whole path, so that the delay-loaded imports find them.
func loadLibraries(dir string) error {
	for _, name := range []string{"ggml.dll", "whisper.dll"} {
		if _, err := windows.LoadLibraryEx(filepath.Join(dir, name), 0, windows.LOAD_WITH_ALTERED_SEARCH_PATH); err != nil {
			return fmt.Errorf("%s did not load (%w); delete %s, and the engines are fetched again", name, err, filepath.Dir(dir))
		}
	}
	return nil
}
