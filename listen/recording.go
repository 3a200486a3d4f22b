package listen

import (
	"time"

	"jarvis/internal/audio"
)

// Detector gives the probability of speech in each successive frame of a stream.
type Detector = func(frame []float32) (float32, error)

const (
	frameSize = 512
	// Speech begins at the higher probability and goes on down to the lower one.
	speechBegins, speechGoesOn = 0.5, 0.3
	// margin is the sound that is kept on either side of the speech.
	margin = 200 * time.Millisecond
)

// recording is sound, and where in it the speech lies.
type recording struct {
	detect   Detector
	start    int // the position of the first sample in its stream
	samples  []float32
	examined int
	speaking bool
	from, to int // equal until speech has been found
}

func (r *recording) add(samples []float32) error {
	r.samples = append(r.samples, samples...)
	for {
		if more, err := r.step(); !more {
			return err
		}
	}
}

// step examines the next frame, and reports whether there was one.
func (r *recording) step() (bool, error) {
	if r.examined+frameSize > len(r.samples) {
		return false, nil
	}
	p, err := r.detect(r.samples[r.examined : r.examined+frameSize])
	if err != nil {
		return false, err
	}
	if r.speaking = p >= speechBegins || (r.speaking && p >= speechGoesOn); r.speaking {
		if !r.hasSpeech() {
			r.from = r.examined
		}
		r.to = r.examined + frameSize
	}
	r.examined += frameSize
	return true, nil
}

// forget drops the first n samples. The speech may then begin before the recording does.
func (r *recording) forget(n int) {
	if n = min(n, r.examined); n > 0 {
		r.samples, r.start, r.examined, r.from, r.to = r.samples[n:], r.start+n, r.examined-n, r.from-n, r.to-n
	}
}

func (r *recording) hasSpeech() bool { return r.to > r.from }

func (r *recording) lasted(d time.Duration) bool { return len(r.samples) >= audio.Count(d) }

// paused reports whether there has been speech, and none for the last d.
func (r *recording) paused(d time.Duration) bool {
	return r.hasSpeech() && r.examined-r.to >= audio.Count(d)
}

// speech returns the speech with its margins.
func (r *recording) speech() []float32 {
	if !r.hasSpeech() {
		return nil
	}
	end := min(len(r.samples), r.to+audio.Count(margin))
	return r.samples[max(0, r.from-audio.Count(margin)):end:end]
}
