// Package speak turns text into sentences, sentences into sound, and plays it.
package speak

import (
	"context"

	"jarvis/internal/audio"
)

// Voice turns one sentence into sound.
type Voice func(ctx context.Context, sentence string) (audio.Clip, error)

// Speaker says things aloud.
type Speaker struct {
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
			clip, err := s.voice(ctx, sentence)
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

// Render returns text as one clip, without playing it.
func (s *Speaker) Render(ctx context.Context, text string) (audio.Clip, error) {
	whole := audio.Clip{Rate: OutputRate}
	for _, sentence := range Sentences(text) {
		clip, err := s.voice(ctx, sentence)
		if err != nil {
			return audio.Clip{}, err
		}
		whole = audio.Clip{Rate: clip.Rate, Samples: append(whole.Samples, clip.Samples...)}
	}
	return whole, nil
}

// Play sounds a cue to its end.
func (s *Speaker) Play(ctx context.Context, cue Cue) error {
	return s.output.play(ctx, cue.clip(), func() {})
}

// Close closes the device.
func (s *Speaker) Close() { s.output.close() }
