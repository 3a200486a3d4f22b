package brain

import (
	"context"

	"jarvis/internal/base/audio"
	"jarvis/internal/base/heard"
)

// Recording is the part of a heard.Take that ties a recording to the key.
type Recording = struct {
	Tapped   <-chan struct{}
	Released <-chan struct{}
	Ready    func()
	Ended    func()
}

// Ears are a Hearer that gives plain text, and knows nothing of doubt.
type Ears interface {
	Listen(ctx context.Context, controls Recording) (string, error)
	Transcribe(ctx context.Context, clip audio.Clip) (string, error)
	Overhear(ctx context.Context, occasion Occasion, ready func()) (text string, named bool)
	Dictate(ctx context.Context, controls Recording, write func(text string)) error
}

// Hearing records one utterance and returns its text.
type Hearing = func(ctx context.Context, controls Recording) (string, error)

// Wake is Named for a Hearing.
func (b *Brain) Wake(hear Hearing) { b.Named(withoutDoubt(hear)) }

func withoutDoubt(hear Hearing) heard.Hearing {
	return func(ctx context.Context, take heard.Take) (heard.Speech, error) {
		text, err := hear(ctx, controlsOf(take))
		return heard.Speech{Words: heard.Sure(text)}, err
	}
}

func controlsOf(take heard.Take) Recording {
	return Recording{Tapped: take.Tapped, Released: take.Released, Ready: take.Ready, Ended: take.Ended}
}

type textEars struct{ Ears }

func (e textEars) Hear(ctx context.Context, take heard.Take) (heard.Speech, error) {
	return withoutDoubt(e.Listen)(ctx, take)
}

func (e textEars) HearClip(ctx context.Context, clip audio.Clip) (heard.Speech, error) {
	text, err := e.Transcribe(ctx, clip)
	return heard.Speech{Words: heard.Sure(text)}, err
}

func (e textEars) HearFollowUp(ctx context.Context, occasion Occasion, take heard.Take) (heard.Speech, bool) {
	if take.Ready == nil {
		take.Ready = func() {}
	}
	text, named := e.Overhear(ctx, occasion, take.Ready)
	return heard.Speech{Words: heard.Sure(text)}, named
}

func (e textEars) HearDictation(ctx context.Context, take heard.Take, write func(heard.Part)) error {
	return e.Dictate(ctx, controlsOf(take), func(text string) { write(heard.Part{Text: text}) })
}
