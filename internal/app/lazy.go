package app

import (
	"context"
	"sync"
	"time"

	"jarvis/internal/os/heap"
)

// lazy holds an engine that loads on first use, and again when the setting that it was loaded for changes.
type lazy[T interface{ Close() }] struct {
	mu      sync.Mutex
	current *loading[T]
	resting *time.Timer
}

type loading[T any] struct {
	key   string
	done  chan struct{}
	value T
	err   error
	users sync.WaitGroup
}

// use calls f with the engine for key. Loading goes on in the background if ctx ends first, so that an interrupted turn
// does not cancel a download; a load that failed is tried anew.
func (l *lazy[T]) use(ctx context.Context, key string, load func() (T, error), f func(T) error) error {
	l.mu.Lock()
	if l.current == nil || l.current.key != key || l.current.failed() {
		go free(l.current)
		fresh := &loading[T]{key: key, done: make(chan struct{})}
		l.current = fresh
		go func() {
			defer close(fresh.done)
			fresh.value, fresh.err = load()
		}()
	}
	mine := l.current
	mine.users.Add(1)
	l.mu.Unlock()
	defer mine.users.Done()
	select {
	case <-mine.done:
	case <-ctx.Done():
		return ctx.Err()
	}
	if mine.err != nil {
		return mine.err
	}
	return f(mine.value)
}

func (l *loading[T]) failed() bool {
	select {
	case <-l.done:
		return l.err != nil
	default:
		return false
	}
}

// free closes an engine once nobody uses it.
func free[T interface{ Close() }](old *loading[T]) {
	if old != nil {
		<-old.done
		if old.users.Wait(); old.err == nil {
			old.value.Close()
		}
	}
}

// unload frees the engine, once those who use it have finished.
func (l *lazy[T]) unload() {
	l.mu.Lock()
	old := l.current
	l.current = nil
	l.mu.Unlock()
	free(old)
}

// unloadAfter frees the engine after a while, unless this is called again first.
func (l *lazy[T]) unloadAfter(while time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.resting != nil {
		l.resting.Stop()
	}
	l.resting = time.AfterFunc(while, func() {
		l.unload()
		heap.Trim()
	})
}

func (l *lazy[T]) isLoaded() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.current != nil
}
