package files

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"jarvis/act"
	"jarvis/act/paths"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/store"
)

const (
	// maxReplaced is the largest file that is overwritten, since undo must keep a copy.
	maxReplaced = 16 << 20
	onlyNew     = os.O_WRONLY | os.O_CREATE | os.O_EXCL
)

// written is the journal's record of a write.
type written struct {
	Path    string `json:"path"`
	Existed bool   `json:"existed"`
	After   []byte `json:"after"` // the SHA-256 of what was written
}

// replacement plans to put data in the place of a file's old content, which is nil if there is no file.
func (f Files) replacement(path paths.Path, old, data []byte) act.Plan {
	existed := old != nil
	plan := act.Plan{
		Scope: FolderScope(f.Policy(), path),
		Snapshot: func(context.Context) (*store.Change, error) {
			now, err := contentOf(path)
			if err != nil {
				return nil, err
			}
			if !isContent(now, existed, old) {
				return nil, replies.Say("write.changed_meanwhile").Text("path", path.String()).Err()
			}
			return f.writing().Record(written{Path: path.Full, Existed: existed, After: checksum(data)}, old)
		},
		Run: func(context.Context) (act.Result, error) {
			if err := put(path, data, existed); err != nil {
				return act.Result{}, path.Explain(err)
			}
			return act.Result{
				Text:  fmt.Sprintf("Wrote %d bytes to %s.", len(data), path),
				Reply: replies.Say("write.saved").Text("name", path.Name()),
			}, nil
		},
	}
	if existed {
		plan.Risk = act.High
	}
	return plan
}

// contentOf returns a file's bytes, which are nil only if there is no file.
func contentOf(path paths.Path) ([]byte, error) {
	data, err := path.ReadFile(maxReplaced)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return append([]byte{}, data...), path.Explain(err)
}

// isContent reports whether what contentOf gave is as expected. An empty file is not the same as none.
func isContent(now []byte, exists bool, expected []byte) bool {
	return (now != nil) == exists && bytes.Equal(now, expected)
}

func checksum(data []byte) []byte {
	sum := sha256.Sum256(data)
	return sum[:]
}

// put creates a file that must not exist, or replaces one in a single step and keeps its permissions.
func put(path paths.Path, data []byte, replace bool) error {
	dir, name, err := path.Parent(true)
	if err != nil {
		return err
	}
	defer dir.Close()
	if !replace {
		return create(dir, name, data)
	}
	info, err := dir.Lstat(name)
	if err != nil {
		return err
	}
	mode := info.Mode().Perm()
	if mode&0o200 == 0 {
		return replies.Say("write.read_only").Text("path", path.String()).Err()
	}
	return overwrite(dir, name, data, mode)
}

func create(dir *os.Root, name string, data []byte) error {
	file, err := dir.OpenFile(name, onlyNew, 0o666)
	if err != nil {
		return err
	}
	if err := writeAndClose(file, data); err != nil {
		return errors.Join(err, dir.Remove(name))
	}
	return nil
}

func overwrite(dir *os.Root, name string, data []byte, mode fs.FileMode) error {
	draft := draftPrefix + rand.Text()
	file, err := dir.OpenFile(draft, onlyNew, mode)
	if err != nil {
		return err
	}
	_ = file.Chmod(mode) // undoes the umask, on a disk that has permissions
	if err := writeAndClose(file, data); err != nil {
		return errors.Join(err, dir.Remove(draft))
	}
	if err := dir.Rename(draft, name); err != nil {
		return errors.Join(err, dir.Remove(draft))
	}
	return nil
}

const draftPrefix = ".jarvis-"

var draftName = regexp.MustCompile(`^` + regexp.QuoteMeta(draftPrefix) + `[A-Z2-7]{26,}$`)

// removeDrafts deletes what a crash has left beside a file. The file itself is whole, as it was or as it was to be.
func (f Files) removeDrafts(w written) {
	path, err := f.Policy().Resolve(w.Path, paths.Write)
	if err != nil {
		return
	}
	dir, _, err := path.Parent(false)
	if err != nil {
		return
	}
	defer dir.Close()
	entries, _ := fs.ReadDir(dir.FS(), ".") // what cannot be listed cannot be tidied
	for _, entry := range entries {
		if draftName.MatchString(entry.Name()) {
			_ = dir.Remove(entry.Name())
		}
	}
}

func writeAndClose(file *os.File, data []byte) error {
	_, err := file.Write(data)
	return errors.Join(err, file.Sync(), file.Close())
}

func (f Files) writing() act.Reversible[written] {
	return act.Reversible[written]{
		Kind:     "write",
		Undo:     f.undoWrite,
		Tidy:     f.removeDrafts,
		Describe: func(w written) lang.Phrase { return replies.Say("write.change").Text("name", filepath.Base(w.Path)) },
	}
}

func (f Files) undoWrite(_ context.Context, w written, old []byte) error {
	path, err := f.Policy().Resolve(w.Path, paths.Write)
	if err != nil {
		return err
	}
	now, err := contentOf(path)
	switch {
	case err != nil:
		return err
	case isContent(now, w.Existed, old):
		return nil
	case now != nil && !bytes.Equal(checksum(now), w.After):
		return replies.Say("write.changed_since").Text("path", path.String()).Err()
	case w.Existed:
		return path.Explain(put(path, old, now != nil))
	}
	return path.Explain(remove(path))
}

func remove(path paths.Path) error {
	dir, name, err := path.Parent(false)
	if err != nil {
		return err
	}
	defer dir.Close()
	return dir.Remove(name)
}
