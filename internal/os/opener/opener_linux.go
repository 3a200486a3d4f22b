// Package opener hands a file or an address to the program that the system has for it.
package opener

import (
	"context"
	"errors"
	"os/exec"

	"jarvis/internal/base/child"
)

// Open opens an absolute path or a URL.
func Open(ctx context.Context, target string) error {
	return explain(child.Launch(ctx, exec.Command("xdg-open", target)))
}

func explain(err error) error {
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return replies.Say("no_xdg_open").Err()
	case err != nil:
		return replies.Say("no_program").Because(err).Err()
	}
	return nil
}

// Edit opens a text file in an editor.
func Edit(ctx context.Context, path string) error { return Open(ctx, path) }
