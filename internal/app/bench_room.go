package app

import (
	"context"
	"sync"
	"time"

	"jarvis/internal/base/audio"
)

// room is what the stand-in for the microphone hears.
type room struct {
	mu     sync.Mutex
	sound  []float32
	played chan struct{}
}

func (r *room) play(sound []float32) <-chan struct{} {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.sound, r.played = sound, make(chan struct{})
	return r.played
}

func (r *room) next() []float32 {
	r.mu.Lock()
	defer r.mu.Unlock()
	chunk := make([]float32, audio.Count(20*time.Millisecond))
	if r.sound = r.sound[copy(chunk, r.sound):]; len(r.sound) == 0 && r.played != nil {
		close(r.played)
		r.played = nil
	}
	return chunk
}

type standIn struct{ stop func() }

func (standIn) Name() string { return "the benchmark" }

func (s standIn) Close() { s.stop() }

func every20ms(f func()) standIn {
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		for due := time.Now(); ctx.Err() == nil; f() { // unlike a ticker it catches up, as a device's buffer does
			due = due.Add(20 * time.Millisecond)
			time.Sleep(time.Until(due))
		}
	}()
	return standIn{stop}
}
