// Package fakeear is a recogniser and a microphone for tests. Both take their time from the clock, so they suit testing/synctest.
package fakeear

import (
	"context"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"jarvis/internal/base/audio"
	"jarvis/internal/base/heard"
	"jarvis/listen"
)

// Recogniser hears the same text in any sound. It is a listen.Recogniser, and the listen.Models that hold only itself.
type Recogniser struct {
	Text  string
	Err   error
	Takes time.Duration
}

// Traits implements listen.Recogniser.
func (Recogniser) Traits() listen.Traits { return listen.Traits{Languages: []string{listen.English}} }

// Recognise implements listen.Recogniser.
func (r Recogniser) Recognise(ctx context.Context, _ []float32, _ listen.Options) (heard.Words, error) {
	select {
	case <-time.After(r.Takes):
		return heard.Sure(r.Text), r.Err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Weigh rules out every answer but its text.
func (r Recogniser) Weigh(_ context.Context, _ []float32, answers []heard.Answer) ([]float64, error) {
	odds := make([]float64, len(answers))
	for i, answer := range answers {
		if !slices.Contains(answer, r.Text) {
			odds[i] = math.Inf(-1)
		}
	}
	return odds, r.Err
}

// Detector takes any loud frame for speech.
func (Recogniser) Detector(context.Context) (listen.Detector, error) {
	return func(frame []float32) (float32, error) { return audio.Peak(frame) / loud, nil }, nil
}

// Recognisers implements listen.Models.
func (r Recogniser) Recognisers() (first, second listen.Recogniser) { return r, nil }

// Skim implements listen.Models.
func (r Recogniser) Skim(context.Context, []float32) (string, float64, error) {
	return r.Text, 0, r.Err
}

// Odds is sure of a phrase that its text opens with, and of no other.
func (r Recogniser) Odds(_ context.Context, _ listen.Size, _ []float32, phrases []string, floor float64) (float64, error) {
	if slices.ContainsFunc(phrases, func(phrase string) bool { return strings.HasPrefix(r.Text, phrase) }) {
		return 0, r.Err
	}
	return floor, r.Err
}

// Words takes every word for English.
func (Recogniser) Words(context.Context, int) func(string) bool {
	return func(string) bool { return true }
}

const (
	hiss, loud = 0.001, 0.5
	period     = 20 * time.Millisecond
)

// Room is a microphone in a room that is quiet until somebody speaks.
type Room struct {
	Opened atomic.Int32 // how often it has been
	InUse  atomic.Bool

	speaking atomic.Bool
}

// Speak returns once somebody has spoken for a while.
func (r *Room) Speak(while time.Duration) {
	r.speaking.Store(true)
	time.Sleep(while)
	r.speaking.Store(false)
}

// Open is a listen.OpenDevice.
func (r *Room) Open(deliver func(samples []float32)) (listen.Device, error) {
	r.Opened.Add(1)
	r.InUse.Store(true)
	d := device{room: r, closed: make(chan struct{})}
	go func() {
		for tick := time.Tick(period); ; {
			select {
			case <-d.closed:
				return
			case <-tick:
				deliver(r.sound())
			}
		}
	}()
	return d, nil
}

func (r *Room) sound() []float32 {
	var level float32 = hiss
	if r.speaking.Load() {
		level = loud
	}
	return slices.Repeat([]float32{level}, audio.Count(period))
}

// DeviceName is what a Room's microphone is called.
const DeviceName = "Desk Mic"

type device struct {
	room   *Room
	closed chan struct{}
}

func (device) Name() string { return DeviceName }

func (d device) Close() {
	d.room.InUse.Store(false)
	close(d.closed)
}
