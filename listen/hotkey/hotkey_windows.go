package hotkey

import (
	"runtime"
	"sync"
	"unsafe"

	"golang.design/x/hotkey"
	"golang.org/x/sys/windows"

	"jarvis/internal/base/keys"
)

var modifiers = map[keys.Modifiers]hotkey.Modifier{
	keys.Ctrl: hotkey.ModCtrl, keys.Alt: hotkey.ModAlt, keys.Shift: hotkey.ModShift, keys.Super: hotkey.ModWin,
}

var (
	user32           = windows.NewLazySystemDLL("user32.dll")
	getAsyncKeyState = user32.NewProc("GetAsyncKeyState")
	peekMessage      = user32.NewProc("PeekMessageW")
	registerHotKey   = user32.NewProc("RegisterHotKey")
	unregisterHotKey = user32.NewProc("UnregisterHotKey")
)

// keyState reads whether one key is down.
type keyState struct {
	virtual uint16
	with    hotkey.Modifier
}

func watch(chord keys.Chord) (*keyState, error) {
	s := &keyState{virtual: chord.Key.Virtual}
	for _, modifier := range native(chord.Modifiers) {
		s.with |= modifier
	}
	return s, nil
}

// swallowRepeats takes the key with each part of its modifiers. If they go up first, the key's auto-repeat would reach
// the window in front, as spaces or as the Alt+Space that opens its menu.
func (s *keyState) swallowRepeats() (letThrough func()) {
	ended := make(chan struct{})
	var thread sync.WaitGroup
	thread.Go(func() {
		runtime.LockOSThread() // never unlocked, so that the thread ends and takes its unread messages along
		var message [8]uintptr
		_, _, _ = peekMessage.Call(uintptr(unsafe.Pointer(&message)), 0, 0, 0, 0) // gives the thread a queue
		for part := range s.with {
			if part&^s.with == 0 { // one that is refused belongs to another program, which swallows it
				_, _, _ = registerHotKey.Call(0, uintptr(part), uintptr(part), uintptr(s.virtual))
				defer unregisterHotKey.Call(0, uintptr(part)) //nolint:errcheck // as above
			}
		}
		<-ended
	})
	return func() {
		close(ended)
		thread.Wait()
	}
}

func (s *keyState) code() hotkey.Key { return hotkey.Key(s.virtual) }

func (s *keyState) down() bool {
	state, _, _ := getAsyncKeyState.Call(uintptr(s.virtual))
	return state&0x8000 != 0
}

func (s *keyState) close() {}
