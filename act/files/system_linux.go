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
	address := url.URL{Path: original}
	now := time.Now().Format("2006-01-02T15:04:05")
	note := fmt.Appendf(nil, "[Trash Info]\nPath=%s\nDeletionDate=%s\n", address.EscapedPath(), now)

	name := filepath.Base(original)
	if len(name) > 200 { // leaves room for the note's ending
		name = act.Shorten(name, 50)
	}
	ending := filepath.Ext(name)
	stem := strings.TrimSuffix(name, ending)
	for n := 2; ; n++ {
		slot := trashed{
			Original: original,
			File:     filepath.Join(xdg.DataHome, "Trash/files", name),
			Note:     filepath.Join(xdg.DataHome, "Trash/info", name+".trashinfo"),
		}
		if isFree(slot.File) && isFree(slot.Note) {
			return slot, note, nil
		}
		name = fmt.Sprintf("%s.%d%s", stem, n, ending)
	}
}

func isFree(path string) bool {
	_, err := os.Lstat(path)
	return err != nil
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
		return replies.Say("move.into_itself").Err()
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
	}
	if !info.Mode().IsRegular() {
		return replies.Say("move.across_disks").Err()
	}
	from, err := source.OpenFile(name, os.O_RDONLY|unix.O_NOFOLLOW, 0)
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := target.OpenFile(newName, onlyNew, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	err = errors.Join(err, to.Sync(), to.Close(), target.Chtimes(newName, time.Time{}, info.ModTime()))
	if err == nil {
		err = source.Remove(name)
	}
	if err != nil {
		return errors.Join(err, target.Remove(newName))
	}
	return nil
}
