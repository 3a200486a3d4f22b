package cli

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

// leaveConsole closes the console window that a double click on jarvis.exe has made. A terminal's is left alone.
func leaveConsole() {
	kernel := windows.NewLazySystemDLL("kernel32.dll")
	var processes [2]uint32
	if window, _, _ := kernel.NewProc("GetConsoleWindow").Call(); window == 0 {
		return
	}
	if n, _, _ := kernel.NewProc("GetConsoleProcessList").Call(uintptr(unsafe.Pointer(&processes)), 2); n == 1 {
		_, _, _ = kernel.NewProc("FreeConsole").Call()
	}
}
