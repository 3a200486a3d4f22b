package listen

import (
	"cmp"
	"context"
	"time"

	"jarvis/internal/base/heard"
)

const (
	// MaxDictation is the longest dictation.
	MaxDictation = 10 * time.Minute
	// forgotten is the silence that ends one.
	forgotten = time.Minute
)

// HearDictation records until the key says so, and gives write the words part by part. The parts neither overlap nor
// leave speech out, and one that cannot be recognised does not stop the others.
func (l *Listener) HearDictation(ctx context.Context, take heard.Take, write func(heard.Part)) error {
	defer l.occupied.begin(0)()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	words := &reader{Listener: l}
	deliver := func(r *reading) {
		part := words.part(ctx, r.utterance, r.speech, r.err)
		if ctx.Err() == nil && (part.Err != nil || part.Text != "") {
			write(part)
		}
	}
	parts := &scribe{ctx: ctx, recognise: words.recognise, glance: l.glancing(), soFar: take.SoFar, deliver: deliver}
	take.Tapped = unheld
	whole := bounds{from: l.mic.position() - preRoll, limit: MaxDictation, pause: forgotten, wait: forgotten}
	cut := segmenter{ending: ofADictation(l.settings().Pause)}
	err := l.record(ctx, &recording{Take: take, bounds: whole, segmenter: cut, scribe: parts})
	call(take.Ended)
	return cmp.Or(parts.wait(), err) // also after a fault, so that nothing that was said is lost
}

func (l *reader) part(ctx context.Context, u func() utterance, speech heard.Speech, err error) heard.Part {
	if err == nil && isLost(u(), speech) {
		err = errNoWords
	}
	if err != nil {
		return heard.Part{Err: err, Again: func(ctx context.Context) heard.Part {
			speech, err := l.recognise(ctx, u)
			return l.part(ctx, u, speech, err)
		}}
	}
	return heard.Part{Text: l.correct(ctx, Vocabulary{Terms: l.settings().Vocabulary().Terms}, speech.Words).Text()}
}
