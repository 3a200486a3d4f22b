package listen

import (
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"jarvis/internal/base/audio"
)

const (
	// opening is how much of an utterance is searched for the name.
	opening = 1500 * time.Millisecond
	// The log-probabilities of the name. Below the first, the small model's word is final. Above the last, the larger
	// model's is; in between, its transcript must not hold a clearly different word.
	worthALook, possible, sure = -14, -12.6, -4.5
	// legible is the mean log-probability below which a transcript is a guess at noise, and no clearly different word.
	legible = -0.9
)

// wake is an utterance that begins with the name. Its positions are in the microphone's stream.
type wake struct {
	name     Name
	from, to time.Duration
	speech   []float32 // the whole of it, if it has ended
}

// spotter looks for the name at the start of each utterance in a stream.
type spotter struct {
	models  Models
	name    Name
	cut     segmenter
	checked bool // the utterance that is under way
}

func (l *Listener) newSpotter(name Name) *spotter {
	return &spotter{models: l.models, name: name, cut: segmenter{ending: ofTalk}}
}

// add takes the next frame, and returns the wake that it completes, if any.
func (s *spotter) add(ctx context.Context, f frame) (*wake, error) {
	u, ended := s.cut.add(f)
	if !ended {
		u = s.cut.current
	}
	due := !s.checked && !u.continues && u.hasSpeech() && (ended || f.end()-u.from >= opening)
	s.checked = (s.checked || due) && !ended
	if !due {
		return nil, nil
	}
	speech := u.sound(wide)
	if named, err := s.isNamed(ctx, speech); !named {
		return nil, err
	}
	w := &wake{name: s.name, from: u.from - wide.lead, to: f.end()}
	if ended {
		w.speech = speech
	}
	return w, nil
}

func (s *spotter) isNamed(ctx context.Context, speech []float32) (bool, error) {
	odds, err := s.models.Odds(ctx, Small, speech, s.name.phrases(), worthALook)
	if err != nil || odds <= worthALook {
		return false, err
	}
	odds, err = s.models.Odds(ctx, Large, speech, s.name.phrases(), possible)
	if err != nil || odds <= possible || odds > sure {
		return odds > sure && err == nil, err
	}
	text, confidence, err := s.models.Skim(ctx, speech)
	if confidence < legible {
		m := s.name.find(text)
		return m.distance <= 0.7 && s.name.sharesAnEnd(m) && err == nil, err
	}
	return s.name.allows(text, s.models.Words(ctx, knownWords)), err
}

// Wakes streams a clip through the live detector, and counts the times that it would wake.
func (l *Listener) Wakes(ctx context.Context, name Name, clip audio.Clip) (wakes int, err error) {
	silence := make([]float32, audio.Count(2*gap))
	s, frames := l.newSpotter(name), l.feedOf(slices.Concat(clip.Resample(audio.SpeechRate).Samples, silence))
	frames.spare = true
	for {
		f, err := frames.next(ctx)
		if errors.Is(err, io.EOF) {
			return wakes, nil
		} else if err != nil {
			return wakes, err
		}
		if w, err := s.add(ctx, f); err != nil {
			return wakes, err
		} else if w != nil {
			wakes++
		}
	}
}
