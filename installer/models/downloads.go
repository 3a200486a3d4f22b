package models

import (
	"context"
	"slices"
	"sync"
	"time"

	"jarvis/installer/fetch"
	"jarvis/internal/base/event"
	"jarvis/internal/base/lang"
)

const shownEvery = 200 * time.Millisecond

// converting is the task that follows a model's files.
const converting = "converting"

// Downloads knows each download of a process, whoever has begun it, so that the user can see, cancel and retry it.
type Downloads struct {
	// Show is given the list after each change.
	Show func(event.Downloads)

	mu      sync.Mutex
	all     []*tracked
	shownAt time.Time
	pending *time.Timer // shows progress that came too soon after the last
}

type tracked struct {
	event.Download
	cancel    context.CancelFunc // nil unless it runs
	dismissed bool

	task     string // the file that is arriving
	finished int64  // the bytes of the files before it
}

// Track runs a download, unless the user has cancelled it and has not allowed it again. The size is 0 if it is not known.
// A nil Downloads only runs it.
func (d *Downloads) Track(ctx context.Context, name string, size int64, get func(context.Context, fetch.Progress) error) error {
	if d == nil {
		return get(ctx, func(string, int64, int64) {})
	}
	running, cancel := context.WithCancel(ctx)
	defer cancel()
	t, begun := d.begin(name, size, cancel)
	cancelled := replies.Say("cancelled").Text("name", name).Because(context.Canceled).Err()
	if !begun {
		return cancelled
	}
	err := get(running, func(task string, done, total int64) { d.advance(t, size, task, done, total) })
	if err != nil && running.Err() != nil && ctx.Err() == nil {
		err = cancelled
	}
	d.change(func() {
		t.cancel = nil
		switch {
		case err == nil || ctx.Err() != nil:
			d.all = slices.DeleteFunc(d.all, func(other *tracked) bool { return other == t })
		case running.Err() != nil:
			t.State, t.Error, t.Retries = event.DownloadCancelled, "", false
		default:
			t.State, t.Error, t.Retries = event.DownloadFailed, lang.Briefly(err), fetch.IsPassing(err)
		}
	})
	return err
}

func (d *Downloads) begin(name string, size int64, cancel context.CancelFunc) (t *tracked, begun bool) {
	d.change(func() {
		if t = d.named(name); t == nil {
			t = &tracked{Download: event.Download{Name: name}}
			d.all = append(d.all, t)
		}
		if begun = t.State != event.DownloadCancelled; begun {
			t.State, t.Total, t.cancel, t.dismissed, t.task, t.finished = event.Downloading, size, cancel, false, "", 0
		}
	})
	return t, begun
}

func (d *Downloads) advance(t *tracked, size int64, task string, done, total int64) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if t.task != task && t.task != "" {
		t.finished = t.Done
	}
	t.task, t.Error, t.Retries = task, "", false
	t.Done, t.Total = t.finished+done, max(size, t.finished+total)
	if task == converting {
		t.State, t.Done, t.Total = event.Converting, done, total
	}
	if time.Since(d.shownAt) > shownEvery {
		d.show()
	} else if d.pending == nil {
		d.pending = time.AfterFunc(shownEvery, func() { d.change(func() {}) })
	}
}

func (d *Downloads) named(name string) *tracked {
	if i := slices.IndexFunc(d.all, func(t *tracked) bool { return t.Name == name }); i >= 0 {
		return d.all[i]
	}
	return nil
}

func (d *Downloads) change(f func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	f()
	d.show()
}

func (d *Downloads) show() {
	d.shownAt, d.pending = time.Now(), nil
	d.Show(event.Downloads{Downloads: d.list()})
}

func (d *Downloads) list() []event.Download {
	list := []event.Download{} // never null on the wire
	for _, t := range d.all {
		if !t.dismissed {
			list = append(list, t.Download)
		}
	}
	return list
}

// List gives those that run or have ended badly.
func (d *Downloads) List() []event.Download {
	if d == nil {
		return nil
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.list()
}

// IsRetried reports whether a download has failed, and is tried again by itself.
func (d *Downloads) IsRetried(name string) bool {
	return slices.ContainsFunc(d.List(), func(one event.Download) bool { return one.Name == name && one.Retries })
}

// Cancel ends a download, which can be resumed, and reports whether one was running or waiting to.
func (d *Downloads) Cancel(name string) (ran bool) {
	d.with(name, func(t *tracked) {
		ran = t.cancel != nil || t.Retries
		if t.cancel != nil {
			t.cancel()
		} else if t.Retries {
			t.State, t.Error, t.Retries = event.DownloadCancelled, "", false
		}
	})
	return ran
}

// Allow lets one that was cancelled begin again.
func (d *Downloads) Allow(name string) {
	d.with(name, func(t *tracked) {
		if t.State == event.DownloadCancelled {
			t.State = event.Downloading
		}
	})
}

// Dismiss takes one that has ended off the list, and reports whether there was one. It does not begin again unasked.
func (d *Downloads) Dismiss(name string) (was bool) {
	d.with(name, func(t *tracked) { was, t.dismissed, t.State, t.Done = true, true, event.DownloadCancelled, 0 })
	return was
}

func (d *Downloads) with(name string, f func(*tracked)) {
	if d == nil {
		return
	}
	d.change(func() {
		if t := d.named(name); t != nil {
			f(t)
		}
	})
}
