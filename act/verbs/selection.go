package verbs

import (
	"context"
	"strings"
	"time"

	"jarvis/act/desktop"
	"jarvis/act/system"
	"jarvis/internal/base/keys"
)

func press(ctx context.Context, in desktop.Input, verb string) error {
	focused, _ := in.Focus(ctx)
	chord, err := keys.Parse(KeysIn(in.Window, focused)[verb])
	if err != nil || focused.Role == desktop.Password {
		return replies.Say("no_keys").Text("verb", verb).With("window", in.Window.Called()).Err()
	}
	return in.Press(ctx, chord)
}

// Selection gives the text that is selected in a window. Where the desktop does not tell, it is copied, and the clipboard put back.
func Selection(ctx context.Context, in desktop.Input) (string, error) {
	return system.Selected(ctx, func() error { return press(ctx, in, "copy") })
}

// Paste puts a text in place of the selection, and the clipboard back once the field shows it.
func Paste(ctx context.Context, in desktop.Input, text string) error {
	const pastingTime = time.Second
	return system.Lend(ctx, text, func() error {
		err := press(ctx, in, "paste")
		desktop.Await(ctx, pastingTime, func() bool {
			f := in.Field(ctx)
			return err != nil || (f.HasCaret && f.From == f.To && strings.HasSuffix(f.Before(), text))
		})
		return err
	})
}
