// Package service runs things in the background, and ends them in the reverse order of their starts.
package service

import (
	"context"
	"slices"
	"sync"

	"jarvis/internal/base/event"
)

// Group is what ends together. One goroutine fills and closes it.
type Group struct{ closers []func() }

// OnClose has Close call f.
func (g *Group) OnClose(f func()) { g.closers = append(g.closers, f) }

// Go runs f until the group closes, which waits for it.
func (g *Group) Go(f func(ctx context.Context)) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { f(ctx) })
	g.OnClose(func() {
		cancel()
		running.Wait()
	})
}

// Follow gives f each event from now until the group closes.
func (g *Group) Follow(bus *event.Bus, f func(ctx context.Context, events <-chan event.Event)) {
	events, unsubscribe := bus.Subscribe()
	g.Go(func(ctx context.Context) {
		context.AfterFunc(ctx, unsubscribe)
		f(ctx, events)
	})
}

// Close ends everything, the newest first. The group may then be used again.
func (g *Group) Close() {
	for _, f := range slices.Backward(g.closers) {
		f()
	}
	g.closers = nil
}
