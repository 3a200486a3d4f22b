// Package heap gives memory that is no longer used back to the system.
package heap

import (
	"runtime/debug"

	"golang.org/x/sys/windows"
)

// Trim has nothing to do, since Windows does so itself.
func Trim() {}

// Release gives back the free part of the heap, and empties the working set, whose pages come back when they are needed.
func Release() {
	debug.FreeOSMemory()
	_ = windows.SetProcessWorkingSetSizeEx(windows.CurrentProcess(), ^uintptr(0), ^uintptr(0), 0) // it is only advice
}
