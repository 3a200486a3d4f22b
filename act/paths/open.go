package paths

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

var errChanged = errors.New("the path changed while it was being opened, or runs through a link that leads nowhere")

// Parent opens the folder that holds the path, making it if asked. It goes down one name at a time and takes no link, so
// what it opens is the very place that was checked, whatever has happened since.
func (p Path) Parent(create bool) (dir *os.Root, name string, err error) {
	inside, _ := below(p.root, p.Full)
	names := strings.Split(inside, string(filepath.Separator))
	if dir, err = os.OpenRoot(p.root); err != nil {
		return nil, "", err
	}
	for _, name := range names[:len(names)-1] {
		next, err := descend(dir, name, create)
		if dir.Close(); err != nil {
			return nil, "", err
		}
		dir = next
	}
	return dir, names[len(names)-1], nil
}

func descend(dir *os.Root, name string, create bool) (*os.Root, error) {
	if create {
		if err := dir.Mkdir(name, 0o755); err != nil && !errors.Is(err, fs.ErrExist) {
			return nil, err
		}
	}
	seen, err := dir.Lstat(name)
	if err != nil {
		return nil, err
	}
	if seen.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is a file, not a folder", name)
	}
	next, err := dir.OpenRoot(name)
	if err != nil {
		return nil, err
	}
	if opened, err := next.Stat("."); err != nil || !os.SameFile(seen, opened) {
		return nil, errors.Join(errChanged, next.Close())
	}
	return next, nil
}

// Stat describes what is at the path, without following a link.
func (p Path) Stat() (fs.FileInfo, error) {
	dir, name, err := p.Parent(false)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	return dir.Lstat(name)
}

// Open opens a file or a folder for reading.
func (p Path) Open() (*os.File, fs.FileInfo, error) {
	dir, name, err := p.Parent(false)
	if err != nil {
		return nil, nil, err
	}
	defer dir.Close()
	seen, err := dir.Lstat(name)
	if err != nil {
		return nil, nil, err
	}
	if seen.Mode()&(fs.ModeNamedPipe|fs.ModeSocket|fs.ModeDevice) != 0 { // opening one could wait for ever
		return nil, nil, fmt.Errorf("%s is a pipe, a socket or a device, not a file", p)
	}
	file, err := dir.Open(name)
	if err != nil {
		return nil, nil, err
	}
	if opened, err := file.Stat(); err != nil || !os.SameFile(seen, opened) {
		return nil, nil, errors.Join(errChanged, file.Close())
	}
	return file, seen, nil
}

// ReadFile returns the bytes of a file of at most limit bytes.
func (p Path) ReadFile(limit int64) ([]byte, error) {
	file, info, err := p.Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info.IsDir() {
		return nil, fmt.Errorf("%s is a folder, not a file", p)
	}
	if info.Size() > limit {
		return nil, fmt.Errorf("%s has %.1f MB, and the limit is %d MB", p, float64(info.Size())/(1<<20), limit>>20)
	}
	return io.ReadAll(io.LimitReader(file, limit))
}
