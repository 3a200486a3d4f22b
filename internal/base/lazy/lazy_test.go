package lazy

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"jarvis/internal/base/event"
)

// diary notes what happens, in order.
type diary struct {
	mu      sync.Mutex
	entries []string
}

func (d *diary) note(entry string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.entries = append(d.entries, entry)
}

// expect checks what has happened since it was last called.
func (d *diary) expect(t *testing.T, want ...string) {
	t.Helper()
	synctest.Wait()
	d.mu.Lock()
	defer d.mu.Unlock()
	if !slices.Equal(d.entries, want) {
		t.Errorf("got %q, want %q", d.entries, want)
	}
	d.entries = nil
}

type engine struct {
	name  string
	diary *diary
}

func (e engine) Close() { e.diary.note("close " + e.name) }

// loader takes a second.
func (d *diary) loader(name string) func() (engine, error) {
	return func() (engine, error) {
		time.Sleep(time.Second)
		d.note("load " + name)
		return engine{name: name, diary: d}, nil
	}
}

func nothing(engine) error { return nil }

func TestAnInterruptedLoadGoesOnAndServesTheNextUse(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		var slot Slot[engine]
		var d diary
		hasty, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		if err := slot.Use(hasty, "a", d.loader("a"), nothing); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
		slot.Use(t.Context(), "a", d.loader("a"), nothing)
		d.expect(t, "load a")
	})
}

func TestAReplacedEngineIsClosedOnlyAfterItsLastUse(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		var slot Slot[engine]
		var d diary
		slot.Use(t.Context(), "a", d.loader("a"), func(engine) error {
			slot.Use(t.Context(), "b", d.loader("b"), nothing)
			d.expect(t, "load a", "load b")
			return nil
		})
		d.expect(t, "close a")
	})
}

func TestAFailedLoadIsTriedAgain(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		var slot Slot[engine]
		var d diary
		offline := errors.New("offline")
		err := slot.Use(t.Context(), "a", func() (engine, error) { return engine{}, offline }, nothing)
		if !errors.Is(err, offline) {
			t.Errorf("got %v", err)
		}
		slot.Use(t.Context(), "a", d.loader("a"), nothing)
		d.expect(t, "load a")
	})
}

func TestALaterUnloadAfterReplacesTheEarlier(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		var slot Slot[engine]
		var d diary
		slot.Use(t.Context(), "a", d.loader("a"), nothing)
		for range 3 {
			slot.UnloadAfter(3 * time.Second)
			time.Sleep(2 * time.Second)
		}
		d.expect(t, "load a")
		time.Sleep(2 * time.Second)
		d.expect(t, "close a")
		if slot.IsLoaded() {
			t.Error("it still counts as loaded")
		}
	})
}

func TestEnginesRestWhenUnusedAndWarmAtTheKey(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		var d diary
		events := make(chan event.Event)
		defer close(events)
		go Keeper{
			Warm:    func(context.Context) { d.note("warm") },
			Prepare: func() { d.note("prepare") },
			Tidy:    func() { d.note("tidy") },
			Rest:    func() { d.note("rest") },
			Unused:  func() time.Duration { return time.Minute },
		}.Follow(t.Context(), events)
		d.expect(t, "warm", "prepare")

		time.Sleep(50 * time.Second)
		events <- event.Event{Body: event.Listening{}}
		events <- event.Event{Body: event.Idle{}}
		time.Sleep(50 * time.Second)
		d.expect(t, "prepare", "tidy")

		time.Sleep(20 * time.Second)
		events <- event.Event{Body: event.Listening{}}
		d.expect(t, "rest", "warm", "prepare")
	})
}
