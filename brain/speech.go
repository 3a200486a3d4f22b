package brain

import (
	"context"
	"strings"
	"time"

	"jarvis/internal/base/event"
)

// cueAfter is how long the model may keep silent before a tone says that it is at work.
const cueAfter = 600 * time.Millisecond

// claim is a turn's wish to make a sound.
type claim struct{ granted chan struct{} }

// withSpeaker calls sound once no announcement is in the way, unless the turn is quiet or ctx has ended by then.
func (t *turn) withSpeaker(ctx context.Context, sound func()) {
	if t.request.Quiet || ctx.Err() != nil {
		return
	}
	c := &claim{granted: make(chan struct{})}
	t.brain.send(claimed{turn: t.id, claim: c})
	defer t.brain.send(yielded{claim: c})
	select {
	case <-c.granted:
		sound()
	case <-ctx.Done():
	}
}

// speakAsItComes says each piece of text that it is given while later ones are still being written. Finish waits until
// all has been heard.
func (t *turn) speakAsItComes() (say func(text string), finish func()) {
	pieces, heard := make(chan string, 256), make(chan struct{})
	go func() {
		defer close(heard)
		t.speakAll(pieces)
	}()
	say = func(text string) {
		t.emit(event.Partial{Text: text})
		pieces <- text
	}
	finish = func() {
		close(pieces)
		t.clock(&t.timings.Speaking)
		<-heard
	}
	return say, finish
}

func (t *turn) speakAll(pieces <-chan string) {
	for cue := time.After(cueAfter); ; cue = nil {
		select {
		case <-cue:
			t.withSpeaker(t.ctx, func() { t.brain.Voice.Hum(t.ctx) })
		case text, more := <-pieces:
			if !more {
				return
			}
			for len(pieces) > 0 { // what is waiting is said in one go, so its sentences are made ahead
				text += " " + <-pieces
			}
			t.aloud(strings.TrimSpace(text))
		}
	}
}

// aloud speaks text. If it cannot, the text and the reason are shown, and the turn has still succeeded.
func (t *turn) aloud(text string) (wasSaid bool) {
	if text == "" {
		return true
	}
	started := func() {
		t.sounded.Store(true)
		t.emit(event.Speaking{})
	}
	t.withSpeaker(t.ctx, func() {
		err := t.brain.Voice.Say(t.ctx, text, started)
		if err != nil && t.ctx.Err() == nil {
			t.emit(event.Notice{Title: text, Text: t.brain.words(replies.Say("not_aloud").Because(err))})
		}
		wasSaid = err == nil && t.ctx.Err() == nil
	})
	return wasSaid
}

// recite reads out what a tool has left for that, until it is cut off.
func (t *turn) recite() {
	if t.recital == nil {
		return
	}
	t.brain.reciting.Store(true)
	defer t.brain.reciting.Store(false)
	for piece := range t.recital.Pieces() {
		if !t.aloud(piece) {
			break
		}
	}
}

func (t *turn) say(text string) {
	t.clock(&t.timings.Speaking)
	t.aloud(text)
}
