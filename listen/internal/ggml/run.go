package ggml

import (
	"context"
	"runtime"
	"sync"
)

// Run calls work on a thread of its own, and returns when that is done or ctx ends. An encoder cannot be stopped, so work
// that is no longer wanted goes on at the lowest priority, where it delays nothing. Modest work begins there.
func Run(ctx context.Context, modest bool, work func() error) error {
	done := make(chan error, 1)
	go func() {
		runtime.LockOSThread() // and never unlocked, so the thread ends with the work, as do its priority and OpenMP's helpers
		if isMainThread() {
			done <- Run(ctx, modest, work) // that one is never ended; held here, it cannot be taken again
			runtime.UnlockOSThread()
			return
		}
		t := thisThread()
		if modest {
			t.giveWay()
		}
		var alive sync.Mutex // the thread's number may be another's once it has ended
		finished := false
		stop := context.AfterFunc(ctx, func() {
			alive.Lock()
			defer alive.Unlock()
			if !finished {
				t.giveWay()
			}
		})
		err := work()
		stop()
		alive.Lock()
		finished = true
		alive.Unlock()
		done <- err
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
