package listen

import (
	"context"
	"io"
	"slices"
	"sync"
	"time"

	"jarvis/internal/base/audio"
)

// Detector gives the probability of speech in each successive frame of a stream.
type Detector = func(frame []float32) (float32, error)

const (
	frameSize = 512
	frameTime = frameSize * time.Second / audio.SpeechRate
	// Speech begins at the higher probability and goes on down to the lower one.
	speechBegins, speechGoesOn = 0.5, 0.3
	// A clatter can pass for speech for a moment, but seldom reaches this.
	surelySpeech = 0.9
)

// frame is the unit of the stream that the key, the name, follow-ups and dictation all read.
type frame struct {
	at      time.Duration // where it begins in the stream
	samples []float32
	speech  bool
	sure    bool // that it is speech
}

func (f frame) end() time.Duration { return f.at + frameTime }

// feed is a stream of frames, from the microphone or from a clip.
type feed interface {
	// next waits for a frame. It returns io.EOF at the end of a clip, and errStopped if a device has stopped.
	next(ctx context.Context) (frame, error)
}

// activity finds the speech in a stream. Each frame is examined once, by whoever reads it first.
type activity struct {
	newDetector func(ctx context.Context) (Detector, error)

	mu             sync.Mutex
	detect, spared Detector
	examined       time.Duration // up to here
	speaking       bool
}

// examine finds whether a frame is speech, and returns the frame. With spare, it passes over the steady sound of a quiet room.
func (a *activity) examine(ctx context.Context, f *frame, spare bool) (frame, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if f.at < a.examined {
		return *f, nil
	}
	if a.detect == nil || f.at > a.examined { // a detector remembers what came just before, and nobody has listened to that
		a.mu.Unlock() // it may have to be loaded
		detect, err := a.newDetector(ctx)
		a.mu.Lock()
		if err != nil || f.at < a.examined {
			return *f, err
		}
		a.detect, a.spared, a.speaking = detect, sparing(detect), false
	}
	detect := a.detect
	if spare {
		detect = a.spared
	}
	p, err := detect(f.samples)
	a.speaking = p >= speechBegins || (a.speaking && p >= speechGoesOn)
	f.speech, f.sure, a.examined = a.speaking, p >= surelySpeech, f.end()
	return *f, err
}

// clipFeed plays samples as if they came from the microphone, only without waiting.
type clipFeed struct {
	activity
	rest  []float32
	at    time.Duration
	spare bool
}

func (l *Listener) feedOf(samples []float32) *clipFeed {
	return &clipFeed{activity: activity{newDetector: l.models.Detector}, rest: samples}
}

func (c *clipFeed) next(ctx context.Context) (frame, error) {
	if len(c.rest) == 0 {
		return frame{}, io.EOF
	}
	n := min(frameSize, len(c.rest))
	f := &frame{at: c.at, samples: c.rest[:n]}
	if n < frameSize {
		f.samples = slices.Concat(f.samples, make([]float32, frameSize-n))
	}
	c.rest, c.at = c.rest[n:], f.end()
	return c.examine(ctx, f, c.spare)
}

func joined(frames []frame) []float32 {
	samples := make([]float32, 0, len(frames)*frameSize)
	for _, f := range frames {
		samples = append(samples, f.samples...)
	}
	return samples
}

func energy(samples []float32) (sum float64) {
	for _, s := range samples {
		sum += float64(s * s)
	}
	return sum
}
