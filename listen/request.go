package listen

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"jarvis/internal/base/audio"
	"jarvis/internal/base/heard"
)

const (
	// preRoll is how much sound from before the key press a recording starts with, when the device was open.
	preRoll = 300 * time.Millisecond
	// patience is how long a tap waits for speech to begin.
	patience = 5 * time.Second
)

var errPartMissing = replies.Say("part_missing").Err()

// request collects the parts of one request.
type request struct {
	scribe
	speech heard.Speech
	gap    bool // a part that was plainly speech has no words
	err    error
}

func (l *Listener) newRequest(ctx context.Context, take heard.Take) *request {
	r, words := &request{}, &reader{Listener: l}
	r.scribe = scribe{ctx: ctx, recognise: words.expecting(take.Expected), glance: l.glancing(), soFar: take.SoFar, deliver: r.add}
	return r
}

func (r *request) add(part *reading) {
	r.err = cmp.Or(r.err, part.err)
	r.gap = r.gap || isLost(part.utterance(), part.speech)
	if len(r.speech.Words) == 0 {
		r.speech = part.speech
	} else if len(part.speech.Words) > 0 { // other readings would be of one part only
		r.speech = heard.Speech{Words: slices.Concat(r.speech.Words, part.speech.Words)}
	}
}

// result has no words if any part failed, since half a request must not be acted on.
func (r *request) result() (heard.Speech, error) {
	err := r.wait()
	if err != nil || r.err != nil {
		return heard.Speech{}, cmp.Or(err, r.err)
	}
	if r.gap && len(r.speech.Words) > 0 {
		return heard.Speech{}, errPartMissing
	}
	return r.speech, nil
}

// Hear records one request. It is a heard.Hearing.
func (l *Listener) Hear(ctx context.Context, take heard.Take) (heard.Speech, error) {
	defer l.occupied.begin(0)()
	speech, _, err := l.hear(ctx, take, l.mic.position()-preRoll, patience)
	return l.corrected(ctx, speech), err
}

// hear records from a position on, and returns the words and the position at which it ended.
func (l *Listener) hear(ctx context.Context, take heard.Take, from, wait time.Duration) (heard.Speech, time.Duration, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s, words := l.settings(), l.newRequest(ctx, take)
	within := bounds{from: from, limit: s.Limit, pause: s.Pause, wait: wait}
	r := &recording{Take: take, bounds: within, segmenter: segmenter{ending: ofARequest}, scribe: &words.scribe}
	if err := l.record(ctx, r); err != nil {
		return heard.Speech{}, 0, err
	}
	if isClosed(take.Released) {
		words.finish(r.supposed())
	}
	call(take.Ended)
	speech, err := words.result()
	return speech, r.at, err
}

// HearFollowUp returns the next sentence if it begins within wait, and whether it began with the name.
func (l *Listener) HearFollowUp(ctx context.Context, name Name, wait time.Duration, take heard.Take) (heard.Speech, bool, error) {
	defer l.occupied.begin(0)()
	take.Tapped = unheld
	speech, end, err := l.hear(ctx, take, l.mic.position()+lastEcho, wait)
	rest, named := name.Cut(speech.Text())
	if named && rest == "" {
		speech, _, err = l.hear(ctx, take, end, patience)
	}
	return l.corrected(ctx, rewritten(ctx, speech, name.cut)), named, err
}

// rewritten changes the text of each reading.
func rewritten(ctx context.Context, speech heard.Speech, change func(text string) string) heard.Speech {
	return speech.Each(ctx, func(_ context.Context, words heard.Words) heard.Words { return words.Rewritten(change(words.Text())) })
}

// HearClip returns the words in a clip, just as if it had come from the microphone.
func (l *Listener) HearClip(ctx context.Context, clip audio.Clip) (heard.Speech, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	words := l.newRequest(ctx, heard.Take{})
	cut := &segmenter{ending: ofARequest}
	if err := cut.each(ctx, l.feedOf(clip.Resample(audio.SpeechRate).Samples), words.finish); err != nil {
		return heard.Speech{}, err
	}
	words.finish(cut.supposed())
	speech, err := words.result()
	return l.corrected(ctx, speech), err
}

// UpToLastWord returns a clip's sound to where its speech ends.
func (l *Listener) UpToLastWord(ctx context.Context, clip audio.Clip) ([]float32, error) {
	samples, end := clip.Resample(audio.SpeechRate).Samples, 0
	err := eachUtterance(ctx, l.feedOf(samples), ofARequest, func(u utterance) { end = audio.Count(u.to) })
	return samples[:min(end, len(samples))], err
}

func eachUtterance(ctx context.Context, clip feed, ends ending, f func(utterance)) error {
	return (&segmenter{ending: ends}).each(ctx, clip, f)
}

// each reads a clip's feed to its end, which also ends an utterance.
func (s *segmenter) each(ctx context.Context, clip feed, f func(utterance)) error {
	for {
		next, err := clip.next(ctx)
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		if u, ended := s.add(next); ended {
			f(u)
		}
	}
	if s.current.hasSpeech() {
		f(s.current)
	}
	return nil
}
