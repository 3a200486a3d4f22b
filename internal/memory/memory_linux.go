// Package memory gives memory that is no longer used back to the system.
package memory

// #include <malloc.h>
import "C"

import (
	"os"
	"runtime/debug"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// Release gives back the free parts of both heaps, and the pages of code and constants, which are read again when they are needed.
func Release() {
	debug.FreeOSMemory()
	C.malloc_trim(0)
	maps, _ := os.ReadFile("/proc/self/maps") // without it, only the code stays
	for line := range strings.Lines(string(maps)) {
		if fields := strings.Fields(line); len(fields) > 5 && strings.HasPrefix(fields[1], "r-") && fields[5][0] == '/' {
			first, last, _ := strings.Cut(fields[0], "-")
			from, _ := strconv.ParseUint(first, 16, 64)
			to, _ := strconv.ParseUint(last, 16, 64)
			_, _, _ = unix.Syscall(unix.SYS_MADVISE, uintptr(from), uintptr(to-from), unix.MADV_PAGEOUT) // it is only advice
		}
	}
}
