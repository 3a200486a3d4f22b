package listen

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"jarvis/internal/base/audio"
	"jarvis/internal/base/heard"
)

var errOnlySilence = errors.New("all samples are zero")

// recording is one stretch of the microphone's stream on its way to a scribe. Requests, follow-ups and dictation are all one.
type recording struct {
	heard.Take
	bounds
	segmenter
	scribe *scribe
}

// record returns when the recording is over. After a fault too, the scribe has been given all that was said.
func (l *Listener) record(ctx context.Context, r *recording) (err error) {
	t, err := l.mic.attach(r.from, false)
	if err != nil {
		return err
	}
	defer func() { l.detach(t, err) }()
	defer func() {
		r.scribe.finish(r.current)
		l.passOver(max(r.spoke, r.at-closest.lead)) // a word may just be beginning
	}()
	r.from, r.at = t.at, t.at
	peak := l.mic.peak(memory) // some devices give exact zeros whenever nobody speaks
	if err := t.wait(ctx, nil); err != nil {
		return err
	}
	call(r.Ready)
	key := l.watchRelease(r.Released)
	defer key.stop()
	for !r.reached(&r.segmenter, !isClosed(r.Tapped), key.position()) {
		if !t.behind() {
			r.scribe.follow(&r.segmenter)
			if err := t.wait(ctx, key.pending()); err != nil {
				return err
			}
			continue
		}
		f, err := t.next(ctx)
		if err != nil {
			return err
		}
		peak = max(peak, audio.Peak(f.samples))
		if u, ended := r.add(f); ended {
			r.scribe.finish(u)
		}
	}
	if peak == 0 && r.at-r.from >= tail {
		return replies.Say("only_silence").Text("name", t.name).Because(errOnlySilence).Err()
	}
	return nil
}

// release notes where in the stream the key was let go, however far behind the recording is at that moment.
type release struct {
	at    atomic.Int64
	noted chan struct{}
	seen  bool
	stop  func()
}

func (l *Listener) watchRelease(released <-chan struct{}) *release {
	over := make(chan struct{})
	r := &release{noted: make(chan struct{}), stop: func() { close(over) }}
	go func() {
		select {
		case <-released:
			r.at.Store(int64(l.mic.position()))
			close(r.noted)
		case <-over:
		}
	}()
	return r
}

func (r *release) position() time.Duration {
	r.seen = isClosed(r.noted)
	if !r.seen {
		return never
	}
	return time.Duration(r.at.Load())
}

// pending is closed at a release that position has not reported yet.
func (r *release) pending() <-chan struct{} {
	if r.seen {
		return nil
	}
	return r.noted
}

// detach ends a recording. After a fault of the device, the next one opens it afresh.
func (l *Listener) detach(t *tap, err error) {
	l.recorded.Store(time.Now().UnixNano())
	if err != nil && l.mic.stalled() {
		l.recorded.Store(0)
	}
	l.mic.detach(t, l.lingering())
}

// lingering is how much longer the microphone is to stay open.
func (l *Listener) lingering() time.Duration {
	return l.settings().Linger - time.Since(time.Unix(0, l.recorded.Load()))
}

func call(f func()) {
	if f != nil {
		f()
	}
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

// unheld stands for a key that has been tapped.
var unheld = func() <-chan struct{} {
	c := make(chan struct{})
	close(c)
	return c
}()
