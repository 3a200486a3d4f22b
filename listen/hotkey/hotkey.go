// Package hotkey watches a global key chord, and reports one press and one release for each hold.
package hotkey

import (
	"errors"
	"fmt"
	"time"

	"golang.design/x/hotkey"

	"jarvis/internal/base/keys"
)

// ErrTaken means that another program holds the chord.
var ErrTaken = errors.New("another program has it")

const pollEvery = 10 * time.Millisecond

// Key is a chord that is being watched.
type Key struct {
	stop, stopped chan struct{}
}

// Bind grabs a chord for the whole desktop. Change is called with true at a press and false at its release.
func Bind(text string, change func(down bool)) (*Key, error) {
	chord, err := keys.Parse(text)
	if err != nil {
		return nil, err
	}
	if chord.Key == (keys.Key{}) {
		return nil, errors.New("it needs a key besides the modifiers")
	}
	typesText := chord.Key.Keysym < 0xff00
	if typesText && chord.Modifiers&^keys.Shift == 0 {
		return nil, fmt.Errorf("without Ctrl, Alt or Super, %s could no longer be typed", chord)
	}
	state, err := watch(chord)
	if err != nil {
		return nil, err
	}
	grab := hotkey.New(native(chord.Modifiers), state.code())
	if grab.Register() != nil {
		state.close()
		return nil, ErrTaken
	}
	k := &Key{stop: make(chan struct{}), stopped: make(chan struct{})}
	go k.follow(grab, state, holdOf(chord.Key), change)
	return k, nil
}

func native(held keys.Modifiers) (all []hotkey.Modifier) {
	for modifier, same := range modifiers {
		if held&modifier != 0 {
			all = append(all, same)
		}
	}
	return all
}

// follow takes presses from the grab, but asks the keyboard itself for the release: auto-repeat sends false releases,
// and a screen locker swallows the true one.
func (k *Key) follow(grab *hotkey.Hotkey, state *keyState, h *hold, change func(down bool)) {
	defer close(k.stopped)
	defer state.close()
	var poll <-chan time.Time
	var letThrough func()
	release := func() {
		letThrough()
		h.end()
		poll = nil
		change(false)
	}
	for {
		select {
		case <-grab.Keydown():
			if poll == nil && h.begin(state.down) {
				change(true)
				poll, letThrough = time.Tick(pollEvery), state.swallowRepeats()
			}
		case <-grab.Keyup():
		case <-poll:
			if !state.down() {
				release()
			}
		case <-k.stop:
			if poll != nil {
				release()
			}
			_ = grab.Unregister() // fails only if it was not registered
			return
		}
	}
}

// Close frees the chord.
func (k *Key) Close() {
	close(k.stop)
	<-k.stopped
}
