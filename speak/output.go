package speak

import (
	"context"
	"slices"
	"sync"
	"time"

	"jarvis/internal/base/audio"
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
	open   OpenDevice
	leadIn func() time.Duration

	life   sync.Mutex // guards the two below
	device Device
	closer *time.Timer

	flow    sync.Mutex // guards those below; taken by the sound thread
	playing []*playback
	played  []float32
	filled  time.Time
	waking  int // samples of silence that are still to come before any sound
}

type playback struct {
	rest []float32
	done chan struct{}
}

func count(d time.Duration) int { return int(d * OutputRate / time.Second) }

func (o *output) play(ctx context.Context, clip audio.Clip, pause time.Duration, started func()) error {
	samples := slices.Concat(clip.Resample(OutputRate).Samples, make([]float32, count(pause)))
	if err := o.ready(clip.Duration() + linger); err != nil {
		return err
	}
	select {
	case <-ctx.Done():
	case <-time.After(o.leadInLeft()):
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	started()
	p := &playback{rest: samples, done: make(chan struct{})}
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
		o.close()
		if reopened {
			return replies.Say("stalled").Err()
		}
		if err := o.ready(clip.Duration() + linger); err != nil {
			return err
		}
		reopened = true
	}
}

func (o *output) leadInLeft() time.Duration {
	o.flow.Lock()
	defer o.flow.Unlock()
	return time.Duration(o.waking) * time.Second / OutputRate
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

// ready opens the device, and keeps it open for a while. Bluetooth and HDMI outputs swallow what they get first, so that is silence.
func (o *output) ready(while time.Duration) error {
	o.life.Lock()
	defer o.life.Unlock()
	if o.device != nil {
		o.closer.Reset(while)
		return nil
	}
	o.flow.Lock()
	o.waking = count(o.leadIn())
	o.flow.Unlock()
	device, err := o.open(o.fill)
	if err == nil {
		o.device, o.closer = device, time.AfterFunc(while, o.close)
	}
	return err
}

func (o *output) fill(buffer []float32) {
	o.flow.Lock()
	defer o.flow.Unlock()
	silent := min(o.waking, len(buffer))
	o.waking -= silent
	o.playing = slices.DeleteFunc(o.playing, func(p *playback) bool {
		n := min(len(buffer)-silent, len(p.rest))
		for i, sample := range p.rest[:n] {
			buffer[silent+i] += sample
		}
		p.rest = p.rest[n:]
		if len(p.rest) == 0 {
			close(p.done)
		}
		return len(p.rest) == 0
	})
	o.played = append(o.played[max(0, len(o.played)-remembered):], buffer...)
	o.filled = time.Now()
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
