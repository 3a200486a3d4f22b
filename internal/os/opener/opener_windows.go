// Package opener hands a file or an address to the program that the system has for it.
package opener

import (
	"context"
	"os/exec"

	"golang.org/x/sys/windows"

	"jarvis/internal/base/child"
	"jarvis/internal/os/com"
)

// Open opens an absolute path or a URL.
func Open(_ context.Context, target string) error {
	wide, err := windows.UTF16PtrFromString(target)
	if err != nil {
		return err
	}
	return com.Do(func() error { return windows.ShellExecute(0, nil, wide, nil, nil, windows.SW_SHOWNORMAL) })
}

// Edit opens a text file in an editor, since Windows has no program for most such files.
func Edit(ctx context.Context, path string) error {
	return child.Launch(ctx, exec.Command("notepad.exe", path))
}
