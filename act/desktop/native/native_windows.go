package native

import (
	"context"
	"image"
	"slices"
	"time"
	"unicode/utf16"
	"unsafe"

	"github.com/go-vgo/robotgo"
	"golang.org/x/sys/windows"

	"jarvis/act/desktop"
	"jarvis/internal/base/keys"
)

var (
	user32           = windows.NewLazySystemDLL("user32.dll")
	keybdEvent       = user32.NewProc("keybd_event")
	getAsyncKeyState = user32.NewProc("GetAsyncKeyState")
	getCursorPos     = user32.NewProc("GetCursorPos")
	setCursorPos     = user32.NewProc("SetCursorPos")
	setDPIAwareness  = user32.NewProc("SetProcessDpiAwarenessContext")
)

const (
	vkTab, vkReturn, vkShift, vkControl, vkAlt, vkLeftWin, vkRightWin = 0x09, 0x0d, 0x10, 0x11, 0x12, 0x5b, 0x5c

	keyExtended, keyUp = 1, 2
)

type winDesktop struct{ robot }

// Open returns the Windows desktop.
func Open() (desktop.Desktop, error) {
	const perMonitorV2 = ^uintptr(3) // so that every coordinate is a physical pixel
	if setDPIAwareness.Find() == nil {
		call(setDPIAwareness, perMonitorV2)
	}
	return winDesktop{}, nil
}

// call is for the functions whose only sign of failure is their result.
//
//go:uintptrescapes
func call(proc *windows.LazyProc, args ...uintptr) uintptr {
	result, _, _ := proc.Call(args...)
	return result
}

func tap(virtual ...uint16) {
	flags := func(key uint16) uintptr {
		if (key >= 0x21 && key <= 0x2e) || key == vkLeftWin { // without this the arrows are the number pad's
			return keyExtended
		}
		return 0
	}
	for _, key := range virtual {
		call(keybdEvent, uintptr(key), 0, flags(key), 0)
	}
	for _, key := range slices.Backward(virtual) {
		call(keybdEvent, uintptr(key), 0, flags(key)|keyUp, 0)
	}
}

// reachable fails for a window that runs as administrator, where Windows would drop the input without a word.
func (d winDesktop) reachable() error {
	process, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, uint32(d.Focused().PID))
	if err != nil {
		return nil
	}
	defer windows.CloseHandle(process) //nolint:errcheck // a valid handle
	var token windows.Token
	err = windows.OpenProcessToken(process, windows.TOKEN_QUERY, &token)
	if err == nil {
		defer token.Close()
	}
	if (err != nil || token.IsElevated()) && !windows.GetCurrentProcessToken().IsElevated() {
		return replies.Say("administrator.typing").Err()
	}
	return nil
}

func (d winDesktop) Type(_ context.Context, text []rune, proceed func() error) (int, error) {
	if err := d.reachable(); err != nil {
		return 0, err
	}
	program := d.Focused().Program
	for i, r := range text {
		if err := proceed(); err != nil {
			return i, err
		}
		switch r {
		case '\n':
			tap(vkReturn)
		case '\t':
			tap(vkTab)
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				robotgo.UnicodeType(uint32(unit))
			}
		}
		time.Sleep(pauseAfter(r, program))
	}
	return len(text), nil
}

func (d winDesktop) Press(_ context.Context, chord keys.Chord) error {
	if err := d.reachable(); err != nil {
		return err
	}
	var virtual []uint16
	for _, key := range chord.Keys() {
		virtual = append(virtual, key.Virtual)
	}
	tap(virtual...)
	return nil
}

func (winDesktop) ModifiersHeld() bool {
	return slices.ContainsFunc([]uintptr{vkShift, vkControl, vkAlt, vkLeftWin, vkRightWin}, func(key uintptr) bool {
		return call(getAsyncKeyState, key)&0x8000 != 0
	})
}

// Pointer and MovePointer do without robotgo, which scales by the first monitor's DPI.
func (winDesktop) Pointer() image.Point {
	var at struct{ x, y int32 }
	if call(getCursorPos, uintptr(unsafe.Pointer(&at))) == 0 { // the screen is locked, which is not the emergency corner
		return image.Pt(2, 2)
	}
	return image.Pt(int(at.x), int(at.y))
}

func (winDesktop) MovePointer(to image.Point) { call(setCursorPos, uintptr(to.X), uintptr(to.Y)) }
