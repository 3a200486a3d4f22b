package brain

import (
	"strings"
	"time"

	"jarvis/internal/base/event"
)

// cueAfter is how long the model may keep silent before a tone says that it is at work.
const cueAfter = 600 * time.Millisecond

// speakAsItComes says each piece of text that it is given while later ones are still being written. Finish waits until
// all has been heard.
func (t *turn) speakAsItComes() (say func(text string), finish func()) {
	pieces, heard := make(chan string, 256), make(chan struct{})
	go func() {
		defer close(heard)
		for cue := time.After(cueAfter); ; cue = nil {
			select {
			case <-cue:
				if !t.request.Quiet {
					t.brain.Voice.Hum(t.ctx)
				}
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
	}()
	say = func(text string) {
		t.emit(event.Partial{Text: text})
		pieces <- text
	}
	return say, func() {
		close(pieces)
		t.clock(&t.timings.Speaking)
		<-heard
	}
}

// aloud speaks text. If it cannot, the text and the reason are shown, and the turn has still succeeded.
func (t *turn) aloud(text string) {
	if t.request.Quiet || text == "" || t.ctx.Err() != nil {
		return
	}
	started := func() {
		t.sounded.Store(true)
		t.emit(event.Speaking{})
	}
	if err := t.brain.Voice.Say(t.ctx, text, started); err != nil && t.ctx.Err() == nil {
		t.emit(event.Notice{Title: text, Text: t.brain.words(replies.Say("not_aloud").Because(err))})
	}
}

func (t *turn) say(text string) {
	t.clock(&t.timings.Speaking)
	t.aloud(text)
}
