package pane

import (
	"errors"
	"runtime"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	user32           = windows.NewLazySystemDLL("user32.dll")
	createWindow     = user32.NewProc("CreateWindowExW")
	setWindowLong    = user32.NewProc("SetWindowLongPtrW")
	defaultProcedure = user32.NewProc("DefWindowProcW")
	getMessage       = user32.NewProc("GetMessageW")
	translateMessage = user32.NewProc("TranslateMessage")
	dispatchMessage  = user32.NewProc("DispatchMessageW")
	postQuit         = user32.NewProc("PostQuitMessage")
	getText          = user32.NewProc("GetWindowTextW")
	setFocus         = user32.NewProc("SetFocus")
	showWindow       = user32.NewProc("ShowWindow")
	setForeground    = user32.NewProc("SetForegroundWindow")
)

const (
	framed, visibleChild, bordered, scrolls = 0x00c80000, 0x50000000, 0x00800000, 0x80
	destroyed, activated, commanded         = 0x2, 0x6, 0x111
	clicked, shownNormally                  = 0, 1
	width, margin, line                     = 460, 20, 32
)

// call is for the functions whose only sign of failure is their result.
//
//go:uintptrescapes
func call(proc *windows.LazyProc, args ...uintptr) uintptr {
	result, _, _ := proc.Call(args...)
	return result
}

func create(class, text string, style, parent, x, y, width, height uintptr) uintptr {
	className, _ := windows.UTF16PtrFromString(class) // neither has a NUL
	title, _ := windows.UTF16PtrFromString(text)
	return call(createWindow, 0, uintptr(unsafe.Pointer(className)), uintptr(unsafe.Pointer(title)), style,
		x, y, width, height, parent, 0, 0, 0)
}

func textOf(field uintptr) string {
	var text [1024]uint16
	call(getText, field, uintptr(unsafe.Pointer(&text)), uintptr(len(text)))
	return windows.UTF16ToString(text[:])
}

func show(spec Spec, tell func(State)) error {
	runtime.LockOSThread()
	window := create("#32770", spec.Title, framed, 0, 200, 200, width+2*margin, 7*line) // the system's class for dialogs
	if window == 0 {
		return errors.New("no window could be made")
	}
	row := func(n uintptr, class, text string, style uintptr) uintptr {
		return create(class, text, visibleChild|style, window, margin, margin+n*(line+margin), width, line)
	}
	row(0, "STATIC", spec.Text, 0)
	var field, button uintptr
	if spec.Button != "" {
		field, button = row(1, "EDIT", "", bordered|scrolls), row(2, "BUTTON", spec.Button, 0)
	}
	var state State
	procedure := windows.NewCallback(func(window, message, word, long uintptr) uintptr {
		switch {
		case message == destroyed:
			call(postQuit, 0)
		case message == activated:
			if state.Focused = word&0xffff != 0; state.Focused {
				call(setFocus, field)
			}
		case message == commanded && long == button && word>>16 == clicked:
			state.Presses++
		case message == commanded && long == field:
			state.Field = textOf(field)
		default:
			return call(defaultProcedure, window, message, word, long)
		}
		tell(state)
		return 0
	})
	const procedureIndex = ^uintptr(3) // GWLP_WNDPROC
	call(setWindowLong, window, procedureIndex, procedure)
	for range 2 { // the first follows the parent's wish for no console window
		call(showWindow, window, shownNormally)
	}
	call(setForeground, window)
	var message [8]uintptr
	for int32(call(getMessage, uintptr(unsafe.Pointer(&message)), 0, 0, 0)) > 0 {
		call(translateMessage, uintptr(unsafe.Pointer(&message)))
		call(dispatchMessage, uintptr(unsafe.Pointer(&message)))
	}
	return nil
}
