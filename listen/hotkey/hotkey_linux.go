package hotkey

// The library's init panics when its displayTest fails, which would stop even `jarvis version` on a machine with no
// display. The build links with --wrap=displayTest, which puts this function in its place.

// int __wrap_displayTest(void) { return 0; }
import "C"

import (
	"fmt"

	"golang.design/x/hotkey"

	"jarvis/internal/base/keys"
	"jarvis/internal/os/x11"
)

var modifiers = map[keys.Modifiers]hotkey.Modifier{
	keys.Ctrl: hotkey.ModCtrl, keys.Alt: hotkey.Mod1, keys.Shift: hotkey.ModShift, keys.Super: hotkey.Mod4,
}

// keyState reads whether one key is down.
type keyState struct {
	display *x11.Display
	keysym  uint32
	keycode byte
}

func watch(chord keys.Chord) (*keyState, error) {
	display, err := x11.Open()
	if err != nil {
		return nil, err
	}
	keymap, err := display.Keymap()
	keycode := keymap.Keycode(chord.Key.Keysym)
	if err == nil && keycode == 0 { // the library would grab every key
		err = fmt.Errorf("this keyboard layout has no %s key", chord.Key.Name)
	}
	if err != nil {
		display.Close()
		return nil, err
	}
	return &keyState{display: display, keysym: chord.Key.Keysym, keycode: keycode}, nil
}

func (s *keyState) code() hotkey.Key { return hotkey.Key(s.keysym) }

func (s *keyState) down() bool { return s.display.AnyDown(s.keycode) }

func (s *keyState) close() { s.display.Close() }

// swallowRepeats has nothing to do: the grab holds the whole keyboard until the key goes up.
func (s *keyState) swallowRepeats() (letThrough func()) { return func() {} }
