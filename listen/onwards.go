package listen

import (
	"context"
	"errors"
	"time"

	"jarvis/internal/base/heard"
)

// HearOnwards gives the next sentence after all that has been heard or said, so that one which begins while the last is
// being done is not lost. It has no words if none begins within a few seconds. Talk that outlasts a recording is passed
// over to its end, since its last words are no sentence.
func (l *Listener) HearOnwards(ctx context.Context, name Name, take heard.Take) (speech heard.Speech, named bool, err error) {
	from := max(time.Duration(l.heardTo.Load()), l.mic.position()-memory/2)
	if l.occupied.spokeWithin(lastEcho) {
		from = l.mic.position() + lastEcho
	}
	defer l.occupied.begin(0)()
	take.Tapped = unheld
	speech, end, err := l.hear(ctx, take, from, patience)
	for err == nil && end-from >= l.settings().Limit-frameTime {
		from, speech = end, heard.Speech{}
		_, end, err = l.hear(ctx, take, from, l.settings().Pause)
	}
	if errors.Is(err, errPartMissing) || errors.Is(err, errOnlySilence) { // of a room that was not speaking to Jarvis
		return heard.Speech{}, false, nil
	}
	rest, named := name.Cut(speech.Text())
	if named && rest == "" {
		speech, _, err = l.hear(ctx, take, end, patience)
	}
	return l.corrected(ctx, rewritten(ctx, speech, name.cut)), named, err
}

// passOver keeps the sound up to a position from being heard onwards.
func (l *Listener) passOver(to time.Duration) {
	for old := l.heardTo.Load(); int64(to) > old && !l.heardTo.CompareAndSwap(old, int64(to)); old = l.heardTo.Load() {
	}
}
