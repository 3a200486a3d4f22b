package listen

import (
	"context"
	"errors"
	"slices"
	"time"
)

// tap is one reader's place in the microphone's stream. It is a feed.
type tap struct {
	mic     *microphone
	name    string // of the device
	sparing bool
	arrived chan struct{}
	at      time.Duration // of its next frame; guarded by mic.flow
}

var errStopped = errors.New("no samples come")

// behind reports whether a frame is waiting.
func (t *tap) behind() bool {
	t.mic.flow.Lock()
	defer t.mic.flow.Unlock()
	return t.at < t.mic.end
}

// wait returns when a frame is waiting, or when also is closed.
func (t *tap) wait(ctx context.Context, also <-chan struct{}) error {
	for !t.behind() {
		select {
		case <-t.arrived:
		case <-also:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(deviceTimeout / 8):
			if t.mic.stalled() {
				return replies.Say("stopped").Text("name", t.name).Because(errStopped).Err()
			}
		}
	}
	return ctx.Err()
}

func (t *tap) next(ctx context.Context) (frame, error) {
	if err := t.wait(ctx, nil); err != nil {
		return frame{}, err
	}
	m := t.mic
	m.flow.Lock()
	f := m.frames[max(0, t.at-m.start())/frameTime]
	t.at = f.at + frameTime
	spare := !slices.ContainsFunc(m.taps, func(other *tap) bool { return !other.sparing })
	m.flow.Unlock()
	return m.activity.examine(ctx, f, spare)
}
