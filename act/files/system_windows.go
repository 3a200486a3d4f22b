package files

import (
	"crypto/rand"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/windows"
)

// trashSlot names a place in the drive's Recycle Bin: the file as $R…, beside its note as $I… in the format of Windows 10.
// The shell's own function does not tell where it put a file, which undo must know.
func trashSlot(original string) (trashed, []byte, error) {
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return trashed{}, nil, err
	}
	drive := filepath.VolumeName(original)
	bin := drive + `\$Recycle.Bin`
	info, err := os.Lstat(original)
	_, noBin := os.Stat(bin)
	if err != nil || noBin != nil {
		return trashed{}, nil, errors.Join(replies.Say("trash.no_bin").Text("drive", drive).Err(), err)
	}
	note, err := recycleNote(original, info.Size())
	if err != nil {
		return trashed{}, nil, err
	}
	dir := filepath.Join(bin, user.User.Sid.String())
	name := rand.Text()[:6] + filepath.Ext(original)
	return trashed{Original: original, File: filepath.Join(dir, "$R"+name), Note: filepath.Join(dir, "$I"+name)}, note, nil
}

// noteHeader is the start of a $I… file, which the original path follows in UTF-16.
type noteHeader struct {
	Version, Size int64
	Deleted       windows.Filetime
	PathLength    uint32
}

func recycleNote(original string, size int64) ([]byte, error) {
	path, err := windows.UTF16FromString(original)
	if err != nil {
		return nil, err
	}
	now := windows.NsecToFiletime(time.Now().UnixNano())
	note, err := binary.Append(nil, binary.LittleEndian, noteHeader{Version: 2, Size: size, Deleted: now, PathLength: uint32(len(path))})
	if err != nil {
		return nil, err
	}
	return binary.Append(note, binary.LittleEndian, path)
}

// renameWithoutReplacing goes by path, which is safe since Windows renames no folder while it is held open.
func renameWithoutReplacing(source *os.Root, name string, target *os.Root, newName string) error {
	from, err := windows.UTF16PtrFromString(filepath.Join(source.Name(), name))
	if err != nil {
		return err
	}
	to, err := windows.UTF16PtrFromString(filepath.Join(target.Name(), newName))
	if err != nil {
		return err
	}
	return windows.MoveFileEx(from, to, windows.MOVEFILE_COPY_ALLOWED|windows.MOVEFILE_WRITE_THROUGH)
}
