package listen

import (
	"context"
	"fmt"
	"time"

	"jarvis/internal/audio"
)

// Hearing records one utterance and returns its words.
type Hearing = func(ctx context.Context, controls Controls) (string, error)

// Watcher is who waits for the name.
type Watcher struct {
	Name Name
	// Woke is given the way to hear the command. Waiting says that the user has paused after the name.
	Woke func(hear Hearing, waiting bool)
	// Trouble is told why the name cannot be heard, and nil once it can.
	Trouble func(err error)
}

// Watch listens for the name until ctx ends. It outlasts any fault of the device.
func (l *Listener) Watch(ctx context.Context, w Watcher) {
	for ctx.Err() == nil {
		if err := l.watch(ctx, w); err != nil && ctx.Err() == nil {
			w.Trouble(fmt.Errorf("the name cannot be heard: %w", err))
			select {
			case <-ctx.Done():
			case <-time.After(time.Second):
			}
		}
	}
}

// watch returns no error when the device has stopped, since opening it again usually finds another.
func (l *Listener) watch(ctx context.Context, w Watcher) error {
	if _, err := l.engines.Odds(ctx, Small, nil, nil, 0); err != nil { // the device is not opened until it can be listened to
		return err
	}
	t, err := l.mic.attach(l.mic.position())
	if err != nil {
		return err
	}
	defer func() { l.mic.detach(t, l.lingering()) }()
	var s *spotter
	for position, round := t.start, l.occupied.round(); ; {
		samples, err := l.mic.next(ctx, &t)
		if len(samples) == 0 {
			return err
		}
		if position == t.start {
			w.Trouble(nil)
		}
		position += len(samples)
		if now := l.occupied.round(); now != round || l.occupied.now() {
			s, round = nil, now // that sound was another's to hear, or Jarvis's own
			continue
		}
		if s == nil {
			detect, err := l.engines.Detector(ctx)
			if err != nil {
				return err
			}
			s = &spotter{engines: l.engines, name: w.Name, sound: recording{detect: sparing(detect), start: position - len(samples)}}
		}
		woken, err := s.add(ctx, samples)
		if err != nil {
			return err
		} else if woken != nil && l.occupied.round() == round {
			w.Woke(func(ctx context.Context, c Controls) (string, error) { return l.command(ctx, c, *woken) }, woken.speech != nil)
		}
	}
}

// command hears what is said with the name, or after it.
func (l *Listener) command(ctx context.Context, c Controls, w wake) (string, error) {
	defer l.occupied.begin(0)()
	c.Ready()
	c.Ready = func() {}
	if w.speech != nil {
		text, _, err := l.engines.Skim(ctx, w.speech)
		if err != nil {
			return "", err
		} else if w.name.after(text) == "" {
			w.from = w.to
		}
	}
	if w.from < w.to {
		ended := c.Ended
		c.Ended = func() {}
		text, end, err := l.hear(ctx, c, w.from, patience)
		if text = w.name.after(text); text != "" || err != nil {
			ended()
			return l.correct(ctx, text), err
		}
		w.from, c.Ended = end, ended
	}
	text, _, err := l.hear(ctx, c, w.from, patience)
	text, _ = w.name.Cut(text)
	return l.correct(ctx, text), err
}

// Overhear returns the next sentence if it begins within wait, and whether it began with the name. Ready is called once
// sound flows.
func (l *Listener) Overhear(ctx context.Context, name Name, wait time.Duration, ready func()) (text string, named bool, err error) {
	defer l.occupied.begin(0)()
	tapped := make(chan struct{})
	close(tapped)
	c := Controls{Tapped: tapped, Ready: ready, Ended: func() {}}
	text, end, err := l.hear(ctx, c, l.mic.position()+audio.Count(lastEcho), wait)
	if text, named = name.Cut(text); named && text == "" {
		text, _, err = l.hear(ctx, c, end, patience)
	}
	return l.correct(ctx, text), named, err
}
