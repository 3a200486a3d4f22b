// Package machine tells what this computer has, and what Jarvis takes of it.
package machine

import (
	"fmt"
	"os"
	"runtime"
	"sync"

	"github.com/shirou/gopsutil/v4/cpu"
	"github.com/shirou/gopsutil/v4/mem"
	"github.com/shirou/gopsutil/v4/process"
)

// cores counts physical cores, since a second thread on a core only slows the engines.
var cores = sync.OnceValue(func() int {
	n, _ := cpu.Counts(false) // 0 if unknown
	return max(n, 2)
})

// Threads is the setting, or for 0 the number of cores, up to most.
func Threads(setting, most int) int {
	if setting > 0 {
		return setting
	}
	return min(cores(), most)
}

// Memory is in bytes, and 0 if it is not known.
var Memory = sync.OnceValue(func() uint64 {
	memory, err := mem.VirtualMemory()
	if err != nil {
		return 0
	}
	return memory.Total
})

// Vitals are what must stay flat while the program is left running.
func Vitals() (string, error) {
	self := &process.Process{Pid: int32(os.Getpid())}
	held, err := self.MemoryInfo()
	if err != nil {
		return "", err
	}
	handles, _ := self.NumFDs() // 0 where it is not known
	return fmt.Sprintf("%d MB, %d goroutines, %d handles", held.RSS>>20, runtime.NumGoroutine(), handles), nil
}
