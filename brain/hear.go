package brain

import (
	"context"
	"errors"

	"jarvis/internal/base/event"
	"jarvis/internal/base/heard"
)

// errUnheard ends a turn without a word.
var errUnheard = errors.New("no speech was heard")

// recording is the brain's end of the controls of one recording.
type recording struct {
	tapped, released chan struct{}
	dictation        bool
	hear             heard.Hearing // set when the name began it
}

// isTapped reports whether a pause ends it, and not the release of a key that is held.
func (r *recording) isTapped() bool {
	select {
	case <-r.tapped:
		return true
	default:
		return false
	}
}

// hear gives the turn's words, however they come.
func (t *turn) hear() (speech heard.Speech, err error) {
	switch {
	case t.recording != nil:
		speech, err = t.listen(t.ctx, t.recording, t.recent.question.Expected, t.beginHearing)
	case t.request.Audio != nil:
		t.beginHearing()
		t.emit(event.Transcribing{})
		speech, err = t.brain.Hearer.HearClip(t.ctx, *t.request.Audio)
	case t.request.speech != nil:
		speech = *t.request.speech
	default: // as one word, which keeps its spaces and line breaks
		speech.Words = heard.Words{{Text: t.request.Text, Probability: 1}}
	}
	if err == nil && len(speech.Words) == 0 {
		err = errUnheard
	}
	return speech, err
}

func (t *turn) beginHearing() { t.clock(&t.timings.Hearing) }

func (t *turn) listen(ctx context.Context, r *recording, expected []heard.Answer, ended func()) (heard.Speech, error) {
	defer t.brain.send(recorded{recording: r}) // one that fails never reports its end
	take := t.take(r, ended)
	take.Expected = expected
	if r.hear != nil {
		return r.hear(ctx, take)
	}
	return t.brain.Hearer.Hear(ctx, take)
}

func (t *turn) take(r *recording, ended func()) heard.Take {
	return heard.Take{
		Tapped:   r.tapped,
		Released: r.released,
		Ready:    func() { t.emit(event.Listening{Dictation: r.dictation}) },
		SoFar:    func(text string) { t.emit(event.Hearing{Text: text, Dictation: r.dictation}) },
		Ended: func() {
			ended()
			t.brain.send(recorded{recording: r})
			t.emit(event.Transcribing{})
		},
	}
}
