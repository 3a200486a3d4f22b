package lazy

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"jarvis/internal/base/event"
)

func TestEnginesAreStillFreedAfterALongDownload(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		var bus event.Bus
		var rests atomic.Int32
		events, unsubscribe := bus.Subscribe()
		defer unsubscribe()
		download := func(context.Context) {
			for range 10000 {
				bus.Publish(0, event.Progress{})
				time.Sleep(time.Second)
			}
		}
		nothing, unused := func() {}, func() time.Duration { return time.Hour }
		go Keeper{Warm: download, Prepare: nothing, Tidy: nothing, Rest: func() { rests.Add(1) }, Unused: unused}.Follow(t.Context(), events)
		time.Sleep(10000*time.Second + 61*time.Minute)
		if rests.Load() != 1 {
			t.Errorf("they were freed %d times", rests.Load())
		}
	})
}
