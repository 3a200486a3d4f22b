package speak

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"jarvis/internal/audio"
)

// OutputRate is the sample rate of the device.
const OutputRate = 24000

const (
	// drain is the silence after each clip. It parts sentences, and outlasts the device's buffer.
	drain = 120 * time.Millisecond
	// linger keeps the device open after the last sound, so the next one starts at once.
	linger = 10 * time.Second
	// grace is how long the device may take no sound before it counts as dead.
	grace = 1500 * time.Millisecond
	// remembered is how many samples are kept of what was played, so that their echo can be taken out of the microphone.
	remembered = 4 * OutputRate
)

// Device is an open speaker.
type Device interface{ Close() }

// OpenDevice opens a speaker that plays what fill adds to a silent buffer, mono at OutputRate.
type OpenDevice func(fill func(samples []float32)) (Device, error)

// output mixes the clips that are playing.
type output struct {
	open OpenDevice

	life   sync.Mutex // guards the two below
	device Device
	closer *time.Timer

	flow    sync.Mutex // guards those below; taken by the sound thread
	playing []*playback
	played  []float32
	filled  time.Time
}

type playback struct {
	rest []float32
	done chan struct{}
}

func (o *output) play(ctx context.Context, clip audio.Clip, started func()) error {
	samples := slices.Concat(clip.Resample(OutputRate).Samples, make([]float32, int(drain.Seconds()*OutputRate)))
	if err := o.ready(clip.Duration() + linger); err != nil {
		return err
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	started()
	p := &playback{samples, make(chan struct{})}
	o.flow.Lock()
	o.playing = append(o.playing, p)
	o.flow.Unlock()
	defer func() {
		o.flow.Lock()
		defer o.flow.Unlock()
		o.playing = slices.DeleteFunc(o.playing, func(other *playback) bool { return other == p })
	}()
	for reopened := false; ; {
		select {
		case <-p.done:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(grace):
		}
		if !o.stalled() {
			continue
		}
		// It has been unplugged, so the rest goes to whichever device is there now.
		if o.close(); reopened {
			return errors.New("the speaker stopped taking sound; check that it is plugged in")
		}
		if err := o.ready(clip.Duration() + linger); err != nil {
			return err
		}
		reopened = true
	}
}

func (o *output) stalled() bool {
	o.flow.Lock()
	defer o.flow.Unlock()
	return time.Since(o.filled) > grace/2
}

func (o *output) recent() audio.Clip {
	o.flow.Lock()
	defer o.flow.Unlock()
	if time.Since(o.filled) > grace || audio.Peak(o.played) == 0 {
		return audio.Clip{Rate: OutputRate}
	}
	return audio.Clip{Rate: OutputRate, Samples: slices.Clone(o.played)}
}

func (o *output) level() float32 {
	o.flow.Lock()
	defer o.flow.Unlock()
	if len(o.playing) == 0 {
		return 0
	}
	return audio.Peak(o.played[max(0, len(o.played)-OutputRate/20):])
}

// ready opens the device, and keeps it open for a while.
func (o *output) ready(while time.Duration) error {
	o.life.Lock()
	defer o.life.Unlock()
	if o.device != nil {
		o.closer.Reset(while)
		return nil
	}
	device, err := o.open(o.fill)
	if err == nil {
		o.device, o.closer = device, time.AfterFunc(while, o.close)
	}
	return err
}

func (o *output) fill(buffer []float32) {
	o.flow.Lock()
	defer o.flow.Unlock()
	o.playing = slices.DeleteFunc(o.playing, func(p *playback) bool {
		n := min(len(buffer), len(p.rest))
		for i, sample := range p.rest[:n] {
			buffer[i] += sample
		}
		if p.rest = p.rest[n:]; len(p.rest) == 0 {
			close(p.done)
		}
		return len(p.rest) == 0
	})
	o.played, o.filled = append(o.played[max(0, len(o.played)-remembered):], buffer...), time.Now()
}

func (o *output) close() {
	o.life.Lock()
	defer o.life.Unlock()
	if o.device != nil {
		o.closer.Stop()
		o.device.Close()
		o.device = nil
	}
}
