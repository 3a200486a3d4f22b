package system

import (
	"context"
	"runtime"
	"unsafe"

	"github.com/go-vgo/robotgo/clipboard"
	"golang.org/x/sys/windows"
)

var (
	formatAvailable = user32.NewProc("IsClipboardFormatAvailable")
	registerFormat  = user32.NewProc("RegisterClipboardFormatW")
)

// readClipboard knows only text. Anything else counts as nothing, so undo does not bring a picture back.
func readClipboard(context.Context) (clipping, error) {
	const unicodeText = 13
	has := func(format uintptr) bool {
		available, _, _ := formatAvailable.Call(format)
		return available != 0
	}
	name, _ := windows.UTF16PtrFromString("ExcludeClipboardContentFromMonitorProcessing")
	concealed, _, _ := registerFormat.Call(uintptr(unsafe.Pointer(name)))
	if has(concealed) {
		return clipping{concealed: true}, nil
	}
	if !has(unicodeText) {
		return clipping{}, nil
	}
	defer onOneThread()()
	text, err := clipboard.ReadAll()
	return clipping{kind: plainText, data: []byte(text)}, err
}

func writeClipboard(_ context.Context, c clipping) error {
	defer onOneThread()()
	return clipboard.WriteAll(string(c.data))
}

// onOneThread is left out by the library. The clipboard belongs to the thread that opened it, and no other can use or close it.
func onOneThread() (end func()) {
	runtime.LockOSThread()
	return runtime.UnlockOSThread
}

// readSelection cannot tell: Windows keeps no selection apart from the clipboard.
func readSelection(context.Context) (text string, canTell bool) { return "", false }
