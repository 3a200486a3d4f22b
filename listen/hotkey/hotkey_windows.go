package hotkey

import (
	"golang.design/x/hotkey"
	"golang.org/x/sys/windows"

	"jarvis/internal/keys"
)

var modifiers = map[keys.Modifiers]hotkey.Modifier{
	keys.Ctrl: hotkey.ModCtrl, keys.Alt: hotkey.ModAlt, keys.Shift: hotkey.ModShift, keys.Super: hotkey.ModWin,
}

var getAsyncKeyState = windows.NewLazySystemDLL("user32.dll").NewProc("GetAsyncKeyState")

// keyState reads whether one key is down.
type keyState struct{ virtual uint16 }

func watch(key keys.Key) (*keyState, error) { return &keyState{key.Virtual}, nil }

func (s *keyState) code() hotkey.Key { return hotkey.Key(s.virtual) }

func (s *keyState) down() bool {
	state, _, _ := getAsyncKeyState.Call(uintptr(s.virtual))
	return state&0x8000 != 0
}

func (s *keyState) close() {}
