package verbs

import (
	"context"

	"jarvis/act/desktop"
	"jarvis/act/system"
	"jarvis/internal/base/keys"
)

// Selection gives the text that is selected in a window. Where the desktop does not tell, it is copied, and the clipboard put back.
func Selection(ctx context.Context, in desktop.Input) (string, error) {
	return system.Selected(ctx, func() error {
		focused, _ := in.Focus(ctx)
		chord, err := keys.Parse(KeysIn(in.Window, focused)["copy"])
		if err != nil || focused.Role == desktop.Password {
			return replies.Say("no_keys").Text("verb", "copy").With("window", in.Window.Called()).Err()
		}
		return in.Press(ctx, chord)
	})
}
