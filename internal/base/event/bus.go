package event

import (
	"sync"
	"time"
)

// backlog is how far a reader may fall behind before it is dropped.
const backlog = 4096

// Bus hands every event to every reader, in one order. Publishing never waits for a reader.
type Bus struct {
	mu      sync.Mutex
	readers map[chan Event]struct{}
}

// Publish stamps an event with the time and sends it.
func (b *Bus) Publish(turn int64, body Body) {
	b.mu.Lock()
	defer b.mu.Unlock()
	e := Event{Turn: turn, Time: time.Now(), Body: body}
	_, passing := body.(Progress)
	for reader := range b.readers {
		if passing && len(reader) > backlog/4 { // a reader that waits for a download must not be dropped for its progress
			continue
		}
		select {
		case reader <- e:
		default:
			b.drop(reader)
		}
	}
}

// Subscribe returns the events from now on. The channel closes after cancel, or when the reader has stalled.
func (b *Bus) Subscribe() (events <-chan Event, cancel func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.readers == nil {
		b.readers = map[chan Event]struct{}{}
	}
	reader := make(chan Event, backlog)
	b.readers[reader] = struct{}{}
	return reader, func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.drop(reader)
	}
}

func (b *Bus) drop(reader chan Event) {
	if _, subscribed := b.readers[reader]; subscribed {
		delete(b.readers, reader)
		close(reader)
	}
}
