package service

import (
	"context"
	"slices"
	"testing"

	"jarvis/internal/base/event"
)

func TestClosingEndsTheNewestFirstAndLosesNoEvent(t *testing.T) {
	t.Parallel()
	var group Group
	var bus event.Bus
	var order []string
	group.OnClose(func() { order = append(order, "store") })
	group.Follow(&bus, func(_ context.Context, events <-chan event.Event) {
		for e := range events {
			order = append(order, e.Type())
		}
	})
	group.Go(func(ctx context.Context) {
		<-ctx.Done()
		bus.Publish(1, event.Done{})
	})
	group.Close()
	group.Close()
	if !slices.Equal(order, []string{"done", "store"}) {
		t.Errorf("got %q", order)
	}
}
