// Package speak turns text into sentences, sentences into sound, and plays it.
package speak

import (
	"context"
	"slices"
	"time"

	"jarvis/internal/base/audio"
)

// Voice turns one sentence into sound.
type Voice func(ctx context.Context, sentence string) (audio.Clip, error)

// Speaker says things aloud.
type Speaker struct {
	// Volume scales the voice, from 0 to 1. It may be nil.
	Volume func() float32
	// LeadIn is the silence that a device plays first, after it has been idle. It may be nil.
	LeadIn func() time.Duration

	voice  Voice
	pace   pace
	output output
}

// New returns a speaker that opens the device only while it is needed.
func New(voice Voice, open OpenDevice) *Speaker {
	s := &Speaker{voice: voice}
	s.output = output{open: open, leadIn: func() time.Duration {
		if s.LeadIn == nil {
			return 0
		}
		return s.LeadIn()
	}}
	return s
}

// piece is what the voice is given at once.
type piece struct {
	text   string
	goesOn bool // the sentence does, so no pause follows
}

func (s *Speaker) pieces(text string) (pieces []piece) {
	for i, sentence := range Sentences(text) {
		parts := clauses(Readable(sentence), i == 0, s.pace.share())
		for n, part := range parts {
			pieces = append(pieces, piece{text: part, goesOn: n < len(parts)-1})
		}
	}
	return pieces
}

// Say speaks text and returns when it has been heard, or at once when ctx ends. The first clause is made first, and
// each further sentence while the one before it plays. Started is called just before the first sound.
func (s *Speaker) Say(ctx context.Context, text string, started func()) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	type made struct {
		clip  audio.Clip
		pause time.Duration
		err   error
	}
	pieces, clips := s.pieces(text), make(chan made)
	if len(pieces) == 0 {
		return nil
	}
	go func() {
		defer close(clips)
		for _, p := range pieces {
			clip, err := s.make(ctx, p)
			pause := drain
			if p.goesOn {
				pause = 0
			}
			select {
			case clips <- made{clip: clip, pause: pause, err: err}:
			case <-ctx.Done():
				return
			}
		}
	}()
	if err := s.output.ready(linger); err != nil { // the lead-in passes while the voice is at work
		return err
	}
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case next, more := <-clips:
			if !more || next.err != nil {
				return next.err
			}
			if err := s.output.play(ctx, next.clip, next.pause, started); err != nil {
				return err
			}
			started = func() {}
		}
	}
}

func (s *Speaker) make(ctx context.Context, p piece) (audio.Clip, error) {
	began := time.Now()
	clip, err := s.voice(ctx, p.text)
	if err != nil {
		return clip, err
	}
	s.pace.note(time.Since(began), clip.Duration())
	peak := max(0.05, audio.Peak(clip.Samples))
	gain := 0.8 / peak // voices differ widely in loudness
	if s.Volume != nil {
		gain *= s.Volume()
	}
	// Some voices begin with a third of a second of silence, which would only delay the reply.
	sounds := func(sample float32) bool { return max(sample, -sample) > peak/100 }
	from, to := max(0, slices.IndexFunc(clip.Samples, sounds)-clip.Rate/20), len(clip.Samples)
	for p.goesOn && to > from && !sounds(clip.Samples[to-1]) {
		to--
	}
	clip.Samples = slices.Clone(clip.Samples[from:to])
	for i := range clip.Samples {
		clip.Samples[i] *= gain
	}
	return clip, nil
}

// Render returns text as one clip, without playing it.
func (s *Speaker) Render(ctx context.Context, text string) (audio.Clip, error) {
	whole := audio.Clip{Rate: OutputRate}
	for _, sentence := range Sentences(text) {
		clip, err := s.make(ctx, piece{text: Readable(sentence)})
		if err != nil {
			return audio.Clip{}, err
		}
		if whole.Samples == nil {
			whole.Rate = clip.Rate
		}
		whole.Samples = append(whole.Samples, clip.Resample(whole.Rate).Samples...)
	}
	return whole, nil
}

// Play sounds a cue to its end.
func (s *Speaker) Play(ctx context.Context, cue Cue) error {
	return s.output.play(ctx, cue.clip(), drain, func() {})
}

// Recent returns what the device has been given in the last few seconds, or nothing if that was silence.
func (s *Speaker) Recent() audio.Clip { return s.output.recent() }

// Level is the peak of what is being played.
func (s *Speaker) Level() float32 { return s.output.level() }

// Close closes the device. The next sound opens it again.
func (s *Speaker) Close() { s.output.close() }
