// Package atomicfile replaces a file so that a crash leaves the old content or the new, never a part.
package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// Write replaces the file at path, or the one that it links to, with data that only this user can read.
func Write(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	dir, prefix := filepath.Dir(path), "."+filepath.Base(path)+"-"
	removeAbandoned(dir, prefix)
	temp, err := os.CreateTemp(dir, prefix+"*")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_, err = temp.Write(data)
	if err := errors.Join(err, temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
}

// removeAbandoned deletes the drafts that crashes have left. A fresh one may be another program's.
func removeAbandoned(dir, prefix string) {
	entries, _ := os.ReadDir(dir) // making the new draft reports a bad folder
	for _, entry := range entries {
		number, isDraft := strings.CutPrefix(entry.Name(), prefix)
		if !isDraft || number == "" || strings.Trim(number, "0123456789") != "" {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > time.Minute {
			os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}
