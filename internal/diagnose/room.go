package diagnose

import (
	"context"
	"sync"
	"time"

	"jarvis/internal/base/audio"
	"jarvis/listen"
	"jarvis/speak"
)

// period is how much sound a stand-in for a device handles at once.
const period = 20 * time.Millisecond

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
	chunk := make([]float32, audio.Count(period))
	r.sound = r.sound[copy(chunk, r.sound):]
	if len(r.sound) == 0 && r.played != nil {
		close(r.played)
		r.played = nil
	}
	return chunk
}

func (r *room) microphone(deliver func([]float32)) (listen.Device, error) {
	return eachPeriod(func() { deliver(r.next()) }), nil
}

func silentSpeaker(fill func([]float32)) (speak.Device, error) {
	return eachPeriod(func() { fill(make([]float32, speak.OutputRate*period/time.Second)) }), nil
}

type standIn struct{ stop func() }

func (standIn) Name() string { return "the benchmark" }

func (s standIn) Close() { s.stop() }

func eachPeriod(f func()) standIn {
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		for due := time.Now(); ctx.Err() == nil; f() { // unlike a ticker it catches up, as a device's buffer does
			due = due.Add(period)
			time.Sleep(time.Until(due))
		}
	}()
	return standIn{stop: stop}
}
