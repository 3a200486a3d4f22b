package listen

import (
	"cmp"
	"context"
	"slices"
	"time"

	"jarvis/internal/base/heard"
)

// Passage is what is said between two pauses of a recording.
type Passage struct {
	From, To time.Duration
	heard.Part
}

// streamFeed plays samples as they are read.
type streamFeed struct {
	*clipFeed
	read func() ([]float32, error)
	err  error
}

func (s *streamFeed) next(ctx context.Context) (frame, error) {
	for len(s.rest) < frameSize && s.err == nil {
		var more []float32
		more, s.err = s.read()
		s.rest = slices.Concat(s.rest, more)
	}
	if err := ctx.Err(); err != nil || len(s.rest) == 0 {
		return frame{}, cmp.Or(err, s.err)
	}
	return s.clipFeed.next(ctx)
}

// ofARecording keeps a short sentence with the next, since each pass costs something however short it is.
func ofARecording(length time.Duration) time.Duration {
	switch {
	case length < long/4:
		return 4 * gap
	case length < long:
		return 2 * gap
	}
	return breath
}

// HearRecording gives write the words of any length of sound, and holds only one passage of it at a time. Read gives
// samples at audio.SpeechRate, and then io.EOF.
func (l *Listener) HearRecording(ctx context.Context, read func() ([]float32, error), write func(Passage)) error {
	words := &reader{Listener: l}
	return eachUtterance(ctx, &streamFeed{clipFeed: l.feedOf(nil), read: read}, ofARecording, func(u utterance) {
		whole := func() utterance { return u }
		speech, err := words.recognise(ctx, whole)
		if part := words.part(ctx, whole, speech, err); ctx.Err() == nil && (part.Text != "" || part.Err != nil) {
			write(Passage{From: u.from, To: u.to, Part: part})
		}
	})
}
