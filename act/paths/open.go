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

var errChanged = replies.Say("changed").Err()

// Parent opens the folder that holds the path, making it if asked. It goes down one name at a time and takes no link, so
// what it opens is the very place that was checked, whatever has happened since.
func (p Path) Parent(create bool) (dir *os.Root, name string, err error) {
	inside, _ := below(p.root, p.Full)
	names := strings.Split(inside, string(filepath.Separator))
	dir, err = os.OpenRoot(p.root)
	if err != nil {
		return nil, "", err
	}
	for _, name := range names[:len(names)-1] {
		next, err := descend(dir, name, create)
		dir.Close()
		if err != nil {
			return nil, "", err
		}
		dir = next
	}
	return dir, names[len(names)-1], nil
}

func descend(dir *os.Root, name string, create bool) (*os.Root, error) {
	if create {
		err := dir.Mkdir(name, 0o755)
		if err != nil && !errors.Is(err, fs.ErrExist) {
			return nil, err
		}
	}
	seen, err := dir.Lstat(name)
	if err != nil {
		return nil, err
	}
	if seen.Mode().IsRegular() {
		return nil, replies.Say("not_a_folder").Text("path", name).Err()
	}
	next, err := dir.OpenRoot(name)
	if err != nil {
		return nil, err
	}
	opened, err := next.Stat(".")
	if err != nil || !os.SameFile(seen, opened) {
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
		return nil, nil, replies.Say("special_file").Text("path", p.String()).Err()
	}
	file, err := dir.Open(name)
	if err != nil {
		return nil, nil, err
	}
	opened, err := file.Stat()
	if err != nil || !os.SameFile(seen, opened) {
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
		return nil, replies.Say("not_a_file").Text("path", p.String()).Err()
	}
	if info.Size() > limit {
		megabytes := fmt.Sprintf("%.1f", float64(info.Size())/(1<<20))
		return nil, replies.Say("too_large").Text("path", p.String()).Text("size", megabytes).Int("limit", int(limit>>20)).Err()
	}
	return io.ReadAll(io.LimitReader(file, limit))
}
