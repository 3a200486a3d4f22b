package supply

import (
	"sync/atomic"
	"time"

	"jarvis/installer/fetch"
	"jarvis/internal/base/event"
)

const progressEvery = 200 * time.Millisecond

// Publishing tells a bus of downloads, a few times a second and at their end.
func Publishing(bus *event.Bus) fetch.Progress {
	var last atomic.Int64
	return func(task string, done, total int64) {
		now := time.Now().UnixMilli()
		if done == total || now-last.Load() > progressEvery.Milliseconds() {
			last.Store(now)
			bus.Publish(0, event.Progress{Task: task, Done: done, Total: total})
		}
	}
}
