// Package listen takes sound in and gives utterances out.
package listen

import (
	"context"
	"fmt"
	"time"

	"jarvis/internal/audio"
)

const (
	// tail is the sound that is kept after the key is let go, unless the speaker had already finished.
	tail = 300 * time.Millisecond
	// patience is how long a tap waits for speech to begin.
	patience = 5 * time.Second
	// A device is given this long for its first samples, and half of it between later ones.
	deviceTimeout = 4 * time.Second
)

// Settings are read anew for each recording.
type Settings struct {
	Pause  time.Duration // the silence that ends a tapped recording
	Limit  time.Duration // the longest recording
	Linger time.Duration // how long the microphone stays open after a recording
}

// Engines are the models that listening needs. Either may take long the first time, while its model arrives.
type Engines interface {
	Detector(ctx context.Context) (Detector, error)
	Transcribe(ctx context.Context, speech []float32) (string, error)
}

// Controls tie a recording to the key, and report its stages.
type Controls = struct {
	Tapped   <-chan struct{} // closed when a pause is to end the recording
	Released <-chan struct{} // closed when the user has finished
	Ready    func()          // called once samples flow
	Ended    func()          // called when the recording has ended, before its words are known
}

// Listener records and transcribes.
type Listener struct {
	mic      microphone
	engines  Engines
	settings func() Settings
}

// New returns a listener that opens the microphone only when it is needed.
func New(open OpenDevice, engines Engines, settings func() Settings) *Listener {
	return &Listener{mic: microphone{open: open}, engines: engines, settings: settings}
}

// Close closes the microphone.
func (l *Listener) Close() { l.mic.close() }

// Listen records one utterance and returns its words, or none if nobody spoke.
func (l *Listener) Listen(ctx context.Context, controls Controls) (string, error) {
	settings := l.settings()
	t, err := l.mic.attach()
	if err != nil {
		return "", err
	}
	var early guess
	defer early.drop()
	r, err := l.record(ctx, t, controls, settings, &early)
	if err == nil && r.lasted(tail) && audio.Peak(r.samples) == 0 {
		err = fmt.Errorf("the microphone “%s” gives only silence; unmute it, or allow its use in the system's privacy settings", t.name)
	} else if err != nil && ctx.Err() == nil {
		settings.Linger = 0 // the next recording opens the device afresh
	}
	l.mic.detach(t, settings.Linger)
	if err != nil {
		return "", err
	}
	controls.Ended()
	if !r.hasSpeech() {
		return "", nil
	}
	early.start(ctx, l.engines, r.speech())
	return early.wait(ctx)
}

func (l *Listener) record(ctx context.Context, t tap, c Controls, s Settings, early *guess) (*recording, error) {
	var r *recording
	var tapped bool
	stopAt := audio.Count(s.Limit)
	watchdog := time.NewTimer(deviceTimeout)
	defer watchdog.Stop()
	for released := (<-chan struct{})(nil); ; {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-watchdog.C:
			return nil, fmt.Errorf("the microphone “%s” has stopped sending sound; check that it is plugged in, then try again", t.name)
		case <-c.Tapped:
			tapped, c.Tapped = true, nil
		case <-released:
			if released = nil; len(t.samples) == 0 && r.paused(tail) {
				return r, nil
			}
			stopAt = min(stopAt, len(r.samples)+queued(t)+audio.Count(tail))
		case samples := <-t.samples:
			if r == nil {
				c.Ready()
				detect, err := l.engines.Detector(ctx)
				if err != nil {
					return nil, err
				}
				r, samples, released = &recording{detect: detect}, append(t.before, samples...), c.Released
			}
			watchdog.Reset(deviceTimeout / 2)
			if err := r.add(samples); err != nil {
				return nil, err
			}
			if len(r.samples) >= stopAt || (tapped && (r.paused(s.Pause) || (!r.hasSpeech() && r.lasted(patience)))) {
				return r, nil
			}
			if r.paused(margin) {
				early.start(ctx, l.engines, r.speech())
			} else {
				early.drop()
			}
		}
	}
}

// queued estimates the samples that the device has delivered and the recording has not taken yet.
func queued(t tap) int { return len(t.samples) * audio.Count(20*time.Millisecond) }

// Transcribe returns the words in a clip, just as if it had come from the microphone.
func (l *Listener) Transcribe(ctx context.Context, clip audio.Clip) (string, error) {
	detect, err := l.engines.Detector(ctx)
	if err != nil {
		return "", err
	}
	r := recording{detect: detect}
	if err := r.add(clip.Resample(audio.SpeechRate).Samples); err != nil || !r.hasSpeech() {
		return "", err
	}
	var g guess
	defer g.drop()
	g.start(ctx, l.engines, r.speech())
	return g.wait(ctx)
}
