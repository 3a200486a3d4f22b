package listen

import (
	"context"
	"time"

	"jarvis/internal/audio"
)

const (
	// MaxDictation is the longest dictation.
	MaxDictation = 10 * time.Minute
	// forgotten is the silence that ends one.
	forgotten = time.Minute
	// A piece ends at a pause. Past longPiece a breath is enough, and at longestPiece it is cut where it is quietest.
	longPiece, longestPiece, breath = 12 * time.Second, 25 * time.Second, 130 * time.Millisecond
)

// Dictate records until the key says so, and gives write the words piece by piece. The pieces neither overlap nor leave
// sound out.
func (l *Listener) Dictate(ctx context.Context, c Controls, write func(text string)) error {
	defer l.occupied.begin(0)()
	t, err := l.mic.attach(l.mic.position() - audio.Count(preRoll))
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	pieces, written := make(chan []float32, MaxDictation/gap), make(chan struct{})
	go func() {
		defer close(written)
		for speech := range pieces {
			if text, err := l.engines.Transcribe(ctx, speech); err != nil {
				cancel(err)
			} else if text != "" {
				write(Vocabulary{Terms: l.settings().Vocabulary().Terms}.correct(text, l.engines.Words(ctx, commonWords)))
			}
		}
	}()
	err = l.cutPieces(ctx, t, c, pieces)
	l.detach(t, err)
	close(pieces)
	c.Ended()
	if <-written; ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

func (l *Listener) cutPieces(ctx context.Context, t tap, c Controls, pieces chan<- []float32) error {
	samples, err := l.mic.next(ctx, &t)
	if err != nil {
		return err
	}
	c.Ready()
	r, pause := recording{}, l.settings().Pause
	if r.detect, err = l.engines.Detector(ctx); err != nil {
		return err
	}
	defer func() { // also after a fault, so that nothing that was said is lost
		if r.hasSpeech() {
			pieces <- r.speech()
		}
	}()
	for stopAt, spoke, peak := audio.Count(MaxDictation), 0, float32(0); len(samples) > 0; {
		r.samples, peak = append(r.samples, samples...), max(peak, audio.Peak(samples))
		for more := true; more; {
			if more, err = r.step(); err != nil {
				return err
			}
			if speech := r.cut(pause); speech != nil {
				pieces <- speech
			}
			if r.speaking {
				spoke = r.start + r.examined
			}
		}
		length := r.start + len(r.samples)
		select {
		case <-c.Released:
			stopAt, c.Released = min(stopAt, length+queued(t)+audio.Count(tail)), nil
		default:
		}
		if length >= stopAt || length-spoke >= audio.Count(forgotten) {
			if peak == 0 {
				return errSilent(t)
			}
			return nil
		}
		if samples, err = l.mic.next(ctx, &t); err != nil {
			return err
		}
	}
	return errStopped(t)
}

// cut takes a finished piece off the start of the recording, if there is one.
func (r *recording) cut(pause time.Duration) (speech []float32) {
	length, end := r.examined-r.from, r.examined
	switch {
	case !r.hasSpeech():
		r.forget(r.examined - audio.Count(time.Second))
		return nil
	case r.paused(pause) || (length >= audio.Count(longPiece) && r.paused(breath)):
	case length >= audio.Count(longestPiece):
		for at := r.examined - audio.Count(5*time.Second); at+2*frameSize < r.examined; at += frameSize / 2 {
			if end == r.examined || energy(r.samples[at-frameSize:at+frameSize]) < energy(r.samples[end-frameSize:end+frameSize]) {
				end = at
			}
		}
	default:
		return nil
	}
	end = min(end, r.to+audio.Count(margin))
	speech = r.samples[max(0, r.from-audio.Count(margin)):end:end]
	r.forget(end)
	r.from, r.to = 0, max(0, r.to)
	return speech
}
