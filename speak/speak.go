// Package speak turns text into sentences, sentences into sound, and plays it.
package speak

import (
	"context"
	"slices"

	"jarvis/internal/audio"
)

// Voice turns one sentence into sound.
type Voice func(ctx context.Context, sentence string) (audio.Clip, error)

// Speaker says things aloud.
type Speaker struct {
	// Volume scales the voice, from 0 to 1. It may be nil.
	Volume func() float32

	voice  Voice
	output output
}

// New returns a speaker that opens the device only while it is needed.
func New(voice Voice, open OpenDevice) *Speaker {
	return &Speaker{voice: voice, output: output{open: open}}
}

// Say speaks text and returns when it has been heard, or at once when ctx ends. Each sentence is made while the one
// before it plays. Started is called just before the first sound.
func (s *Speaker) Say(ctx context.Context, text string, started func()) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	type made struct {
		clip audio.Clip
		err  error
	}
	clips := make(chan made)
	go func() {
		defer close(clips)
		for _, sentence := range Sentences(text) {
			clip, err := s.make(ctx, sentence)
			select {
			case clips <- made{clip, err}:
			case <-ctx.Done():
				return
			}
		}
	}()
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case next, more := <-clips:
			if !more || next.err != nil {
				return next.err
			}
			if err := s.output.play(ctx, next.clip, started); err != nil {
				return err
			}
			started = func() {}
		}
	}
}

func (s *Speaker) make(ctx context.Context, sentence string) (audio.Clip, error) {
	clip, err := s.voice(ctx, Readable(sentence))
	if err != nil {
		return clip, err
	}
	peak := max(0.05, audio.Peak(clip.Samples))
	gain := 0.8 / peak // voices differ widely in loudness
	if s.Volume != nil {
		gain *= s.Volume()
	}
	// Some voices begin with a third of a second of silence, which would only delay the reply.
	onset := slices.IndexFunc(clip.Samples, func(sample float32) bool { return max(sample, -sample) > peak/100 })
	clip.Samples = slices.Clone(clip.Samples[max(0, onset-clip.Rate/20):])
	for i := range clip.Samples {
		clip.Samples[i] *= gain
	}
	return clip, nil
}

// Render returns text as one clip, without playing it.
func (s *Speaker) Render(ctx context.Context, text string) (audio.Clip, error) {
	whole := audio.Clip{Rate: OutputRate}
	for _, sentence := range Sentences(text) {
		clip, err := s.make(ctx, sentence)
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
	return s.output.play(ctx, cue.clip(), func() {})
}

// Recent returns what the device has been given in the last few seconds, or nothing if that was silence.
func (s *Speaker) Recent() audio.Clip { return s.output.recent() }

// Level is the peak of what is being played.
func (s *Speaker) Level() float32 { return s.output.level() }

// Close closes the device. The next sound opens it again.
func (s *Speaker) Close() { s.output.close() }
