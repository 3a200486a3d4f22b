package ears

import (
	"context"
	"sync"
	"time"

	"jarvis/internal/base/heard"
	"jarvis/listen"
)

// HandsFree is the listening of voice control.
type HandsFree struct {
	Ears    *Ears
	Trouble func(err error) // is told why nothing can be heard, and nil once it can

	mu      sync.Mutex
	release func()
}

// Set keeps the microphone open between sentences, or no longer.
func (h *HandsFree) Set(on bool) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case on && h.release == nil:
		release, err := h.Ears.Hold()
		if err != nil {
			return err
		}
		h.release = release
	case !on && h.release != nil:
		h.release()
		h.release = nil
		h.Trouble(nil)
	}
	return nil
}

// Hear gives the next sentence, with no cue, and with other programs as loud as they are.
func (h *HandsFree) Hear(ctx context.Context, take heard.Take) (speech heard.Speech, named bool) {
	speech, named, err := h.Ears.HearOnwards(ctx, listen.Name(h.Ears.settings().Assistant.Name), take)
	if ctx.Err() != nil {
		return heard.Speech{}, false
	}
	if err == nil {
		h.Trouble(nil)
		return speech, named
	}
	h.Trouble(err)
	select {
	case <-ctx.Done():
	case <-time.After(time.Second):
	}
	return heard.Speech{}, false
}
