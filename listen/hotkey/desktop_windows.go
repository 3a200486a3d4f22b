package hotkey

import (
	"context"
	"errors"

	"jarvis/internal/base/config"
)

// CanGrab reports whether a program may take a key for itself.
func CanGrab() bool { return true }

func canPassOn(config.Keys, Shortcuts) error { return errors.ErrUnsupported }

func passOn(context.Context, Options, config.Keys, func(talk, dictation string)) error {
	return errors.ErrUnsupported
}
