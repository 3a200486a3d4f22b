// Package lazy loads engines when they are first used, and frees them when they go unused.
package lazy

import (
	"context"
	"sync"
	"time"

	"jarvis/internal/os/heap"
)

// Engine is what a Slot holds.
type Engine interface{ Close() }

// Slot holds an engine that loads on first use, and again when the setting that it was loaded for changes.
type Slot[T Engine] struct {
	mu      sync.Mutex
	current *loading[T]
	resting *time.Timer
}

type loading[T Engine] struct {
	key   string
	done  chan struct{}
	value T
	err   error
	users sync.WaitGroup
}

// Use calls f with the engine for key. Loading goes on in the background if ctx ends first, so that an interrupted turn
// does not cancel a download; a load that failed is tried anew.
func (s *Slot[T]) Use(ctx context.Context, key string, load func() (T, error), f func(T) error) error {
	mine := s.enter(key, load)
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

func (s *Slot[T]) enter(key string, load func() (T, error)) *loading[T] {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.current == nil || s.current.key != key || s.current.failed() {
		go s.current.free()
		fresh := &loading[T]{key: key, done: make(chan struct{})}
		s.current = fresh
		go func() {
			defer close(fresh.done)
			fresh.value, fresh.err = load()
		}()
	}
	s.current.users.Add(1)
	return s.current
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
func (l *loading[T]) free() {
	if l == nil {
		return
	}
	<-l.done
	l.users.Wait()
	if l.err == nil {
		l.value.Close()
	}
}

// Unload frees the engine, once those who use it have finished.
func (s *Slot[T]) Unload() {
	s.mu.Lock()
	old := s.current
	s.current = nil
	s.mu.Unlock()
	old.free()
}

// UnloadAfter frees the engine after a while, unless this is called again first.
func (s *Slot[T]) UnloadAfter(while time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.resting != nil {
		s.resting.Stop()
	}
	s.resting = time.AfterFunc(while, func() {
		s.Unload()
		heap.Trim()
	})
}

// IsLoaded reports whether an engine is there, or on its way.
func (s *Slot[T]) IsLoaded() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.current != nil
}
