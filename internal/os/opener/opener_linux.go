// Package opener hands a file or an address to the program that the system has for it.
package opener

import (
	"context"
	"errors"
	"fmt"
	"os/exec"

	"jarvis/internal/base/child"
)

// Open opens an absolute path or a URL.
func Open(ctx context.Context, target string) error {
	err := child.Launch(ctx, exec.Command("xdg-open", target))
	if errors.Is(err, exec.ErrNotFound) {
		return errors.New("xdg-open is missing; install the package xdg-utils")
	} else if err != nil {
		return fmt.Errorf("no program opened it (xdg-open: %w)", err)
	}
	return nil
}

// Edit opens a text file in an editor.
func Edit(ctx context.Context, path string) error { return Open(ctx, path) }
