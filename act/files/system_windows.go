package files

import (
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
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
	bin := filepath.VolumeName(original) + `\$Recycle.Bin`
	info, err := os.Lstat(original)
	if _, missing := os.Stat(bin); missing != nil || err != nil {
		return trashed{}, nil, errors.Join(fmt.Errorf("the drive %s has no Recycle Bin", filepath.VolumeName(original)), err)
	}
	path, err := windows.UTF16FromString(original)
	if err != nil {
		return trashed{}, nil, err
	}
	note, _ := binary.Append(nil, binary.LittleEndian, struct {
		Version, Size int64
		Deleted       windows.Filetime
		Length        uint32
	}{2, info.Size(), windows.NsecToFiletime(time.Now().UnixNano()), uint32(len(path))})
	note, err = binary.Append(note, binary.LittleEndian, path)
	dir, name := filepath.Join(bin, user.User.Sid.String()), rand.Text()[:6]+filepath.Ext(original)
	return trashed{original, filepath.Join(dir, "$R"+name), filepath.Join(dir, "$I"+name)}, note, err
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
