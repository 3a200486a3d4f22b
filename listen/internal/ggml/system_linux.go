package ggml

import "golang.org/x/sys/unix"

// loadLibraries has nothing to do: the program is linked with the path of its engines.
func loadLibraries(string, ...string) error { return nil }

// Has reports whether the engines have a library. The program would not have started without it.
func Has(_, _ string) bool { return true }

type thread int

func thisThread() thread { return thread(unix.Gettid()) }

func isMainThread() bool { return unix.Gettid() == unix.Getpid() }

func (t thread) giveWay() {
	const nicest = 19
	_ = unix.Setpriority(unix.PRIO_PROCESS, int(t), nicest) // if it fails, the work only competes for a while
}
