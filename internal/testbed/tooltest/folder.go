package tooltest

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"jarvis/act/paths"
)

// Folder is a temporary folder that stands in for the user's home.
type Folder struct {
	Dir string // holds no link
	t   testing.TB
}

// NewFolder makes an empty one.
func NewFolder(t testing.TB) Folder { return Folder{Dir: paths.Real(t.TempDir()), t: t} }

// Path gives the whole path of a name in the folder.
func (f Folder) Path(name string) string { return filepath.Join(f.Dir, name) }

// Put writes a file, and makes the folders above it.
func (f Folder) Put(name, content string) {
	f.t.Helper()
	if err := os.MkdirAll(filepath.Dir(f.Path(name)), 0o755); err != nil {
		f.t.Fatal(err)
	}
	if err := os.WriteFile(f.Path(name), []byte(content), 0o644); err != nil {
		f.t.Fatal(err)
	}
}

// Holds checks a file's content.
func (f Folder) Holds(name, want string) {
	f.t.Helper()
	data, err := os.ReadFile(f.Path(name))
	if err != nil || string(data) != want {
		f.t.Errorf("%s holds %q (%v), want %q", name, data, err, want)
	}
}

// Lacks checks that nothing has this name.
func (f Folder) Lacks(name string) {
	f.t.Helper()
	if _, err := os.Lstat(f.Path(name)); !errors.Is(err, fs.ErrNotExist) {
		f.t.Errorf("%s should not exist (%v)", name, err)
	}
}
