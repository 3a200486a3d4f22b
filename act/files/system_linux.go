package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/adrg/xdg"
	"golang.org/x/sys/unix"

	"jarvis/act"
)

// trashSlot finds a free name in the user's trash, as freedesktop.org lays it out.
func trashSlot(original string) (trashed, []byte, error) {
	note := fmt.Appendf(nil, "[Trash Info]\nPath=%s\nDeletionDate=%s\n", (&url.URL{Path: original}).EscapedPath(), time.Now().Format("2006-01-02T15:04:05"))
	base := filepath.Base(original)
	if len(base) > 200 { // leaves room for the note's ending
		base = act.Shorten(base, 50)
	}
	for n, name := 2, base; ; n++ {
		t := trashed{original, filepath.Join(xdg.DataHome, "Trash/files", name), filepath.Join(xdg.DataHome, "Trash/info", name+".trashinfo")}
		_, file := os.Lstat(t.File)
		if _, info := os.Lstat(t.Note); file != nil && info != nil {
			return t, note, nil
		}
		name = fmt.Sprintf("%s.%d%s", strings.TrimSuffix(base, filepath.Ext(base)), n, filepath.Ext(base))
	}
}

func renameWithoutReplacing(source *os.Root, name string, target *os.Root, newName string) error {
	from, err := source.Open(".")
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := target.Open(".")
	if err != nil {
		return err
	}
	defer to.Close()
	err = unix.Renameat2(int(from.Fd()), name, int(to.Fd()), newName, unix.RENAME_NOREPLACE)
	if errors.Is(err, unix.EINVAL) { // a disk that does not know the flag, such as NFS
		if _, err := target.Lstat(newName); err == nil {
			return fs.ErrExist
		}
		err = unix.Renameat(int(from.Fd()), name, int(to.Fd()), newName)
	}
	switch {
	case errors.Is(err, unix.EINVAL):
		return errors.New("a folder cannot be moved into itself")
	case errors.Is(err, unix.EXDEV):
		return copyAcross(source, name, target, newName)
	}
	return err
}

// copyAcross moves a file to another disk. The original goes only once the copy is whole.
func copyAcross(source *os.Root, name string, target *os.Root, newName string) error {
	info, err := source.Lstat(name)
	if err != nil {
		return err
	} else if !info.Mode().IsRegular() {
		return errors.New("only files are moved from one disk to another; use the file manager for this")
	}
	from, err := source.OpenFile(name, os.O_RDONLY|unix.O_NOFOLLOW, 0)
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := target.OpenFile(newName, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	if err = errors.Join(err, to.Sync(), to.Close(), target.Chtimes(newName, time.Time{}, info.ModTime())); err == nil {
		err = source.Remove(name)
	}
	if err != nil {
		return errors.Join(err, target.Remove(newName))
	}
	return nil
}
