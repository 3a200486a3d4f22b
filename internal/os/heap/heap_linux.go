// Package heap gives memory that is no longer used back to the system.
package heap

// #include <malloc.h>
//
// // The engines run on whichever thread Go gives them, and an arena for each would keep up to 64 MB that cannot be trimmed.
// __attribute__((constructor)) static void one_arena(void) { mallopt(M_ARENA_MAX, 1); }
import "C"

import (
	"os"
	"runtime/debug"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// Trim gives back what the engines have freed.
func Trim() { C.malloc_trim(0) }

// Release gives back the free parts of both heaps, and the pages of code and constants, which are read again when they are needed.
func Release() {
	debug.FreeOSMemory()
	Trim()
	maps, _ := os.ReadFile("/proc/self/maps") // without it, only the code stays
	for line := range strings.Lines(string(maps)) {
		fields := strings.Fields(line)
		if len(fields) > 5 && strings.HasPrefix(fields[1], "r-") && fields[5][0] == '/' {
			first, last, _ := strings.Cut(fields[0], "-")
			from, _ := strconv.ParseUint(first, 16, 64)
			to, _ := strconv.ParseUint(last, 16, 64)
			_, _, _ = unix.Syscall(unix.SYS_MADVISE, uintptr(from), uintptr(to-from), unix.MADV_PAGEOUT) // it is only advice
		}
	}
}
