package app

import (
	"context"
	"sync"
)

// lazy holds an engine that loads on first use, and again when the setting that it was loaded for changes.
type lazy[T interface{ Close() }] struct {
	mu      sync.Mutex
	current *loading[T]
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
		l.retire()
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

// retire frees the present engine once nobody uses it.
func (l *lazy[T]) retire() {
	if old := l.current; old != nil {
		go func() {
			<-old.done
			if old.users.Wait(); old.err == nil {
				old.value.Close()
			}
		}()
	}
}
