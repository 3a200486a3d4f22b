package listen

import (
	"context"
	"errors"
	"time"

	"jarvis/internal/base/audio"
	"jarvis/internal/base/heard"
)

// This file is the package for a caller that deals only in text, and knows nothing of doubt.

// Engines are Models with one recogniser, which gives plain text.
type Engines interface {
	Detector(ctx context.Context) (Detector, error)
	Transcribe(ctx context.Context, speech []float32) (string, error)
	Skim(ctx context.Context, speech []float32) (text string, logProbability float64, err error)
	Odds(ctx context.Context, model Size, speech []float32, phrases []string, floor float64) (float64, error)
	Words(ctx context.Context, n int) func(word string) bool
}

// New is NewListener for Engines.
func New(open OpenDevice, engines Engines, settings func() Settings) *Listener {
	return NewListener(open, textModels{engines}, settings)
}

type textModels struct{ Engines }

func (m textModels) Recognisers() (first, second Recogniser) { return m, nil }

func (textModels) Traits() Traits { return Traits{Languages: []string{English}} }

func (m textModels) Recognise(ctx context.Context, speech []float32, _ Options) (heard.Words, error) {
	text, err := m.Transcribe(ctx, speech)
	return heard.Sure(text), err
}

func (textModels) Weigh(context.Context, []float32, []heard.Answer) ([]float64, error) {
	return nil, errors.ErrUnsupported
}

// Controls are the part of a heard.Take that ties a recording to the key.
type Controls = struct {
	Tapped   <-chan struct{}
	Released <-chan struct{}
	Ready    func()
	Ended    func()
}

func takeOf(c Controls) heard.Take {
	return heard.Take{Tapped: c.Tapped, Released: c.Released, Ready: c.Ready, Ended: c.Ended}
}

// Hearing records one utterance and returns its text.
type Hearing = func(ctx context.Context, controls Controls) (string, error)

func textOnly(hear heard.Hearing) Hearing {
	return func(ctx context.Context, controls Controls) (string, error) {
		speech, err := hear(ctx, takeOf(controls))
		return speech.Text(), err
	}
}

// Listen is Hear.
func (l *Listener) Listen(ctx context.Context, controls Controls) (string, error) {
	return textOnly(l.Hear)(ctx, controls)
}

// Transcribe is HearClip.
func (l *Listener) Transcribe(ctx context.Context, clip audio.Clip) (string, error) {
	speech, err := l.HearClip(ctx, clip)
	return speech.Text(), err
}

// Overhear is HearFollowUp.
func (l *Listener) Overhear(ctx context.Context, name Name, wait time.Duration, ready func()) (text string, named bool, err error) {
	speech, named, err := l.HearFollowUp(ctx, name, wait, heard.Take{Ready: ready})
	return speech.Text(), named, err
}

// Dictate is HearDictation. It reports the parts that failed at its end.
func (l *Listener) Dictate(ctx context.Context, c Controls, write func(text string)) error {
	var failed error
	err := l.HearDictation(ctx, takeOf(c), func(part heard.Part) {
		failed = errors.Join(failed, part.Err)
		if part.Err == nil {
			write(part.Text)
		}
	})
	return errors.Join(err, failed)
}
