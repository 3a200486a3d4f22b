package keyboard

import (
	"context"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/internal/base/writing"
)

// Caret is the field that typing would go to.
type Caret struct{ Session *desktop.Session }

// Read knows nothing of a window that the tools may not work.
func (c Caret) Read(ctx context.Context) writing.Field {
	in, err := c.Session.InputFor(ctx, &act.Caller{})
	if err != nil {
		return writing.Field{}
	}
	return in.Field(ctx)
}

// Select selects a part of the Text that was read.
func (c Caret) Select(ctx context.Context, f writing.Field, from, to int) error {
	in, err := c.Session.InputFor(ctx, &act.Caller{})
	if err != nil {
		return err
	}
	return in.Select(ctx, f, from, to)
}
