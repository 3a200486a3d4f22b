package brain

import (
	"context"

	"jarvis/brain/reflex"
	"jarvis/internal/base/event"
	"jarvis/internal/base/heard"
)

// Occasion is what Jarvis has just said, which decides whether it listens for more.
type Occasion struct {
	Question bool
	Spoken   bool // the user had spoken, and not typed
}

// openFollowUp listens for a further sentence after a turn. No turn begins unless that is meant for Jarvis.
func (b *Brain) openFollowUp(t *turn) {
	occasion := Occasion{Question: t.asks, Spoken: t.request.spoken}
	if t.request.Quiet || (!occasion.Question && !t.sounded.Load()) {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	b.endFollowUp = cancel
	whileOpen := func(f func()) {
		b.post(func() {
			if ctx.Err() == nil {
				f()
			}
		})
	}
	b.workers.Go(func() {
		opened := false
		speech, named := b.Hearer.HearFollowUp(ctx, occasion, heard.Take{Expected: b.recent.expected(), Ready: func() {
			opened = true
			whileOpen(func() { b.Bus.Publish(0, event.Listening{FollowUp: true}) })
		}})
		text := speech.Text()
		meant := text != "" && (named || b.isMeant(ctx, text, occasion))
		whileOpen(func() {
			if b.closeFollowUp(); meant {
				b.enqueue(b.ids.Add(1), Request{Text: text, spoken: true, unnamed: !named, speech: &speech})
			} else if opened {
				b.Bus.Publish(0, event.Idle{})
			}
		})
	})
}

// closeFollowUp reports whether one was open.
func (b *Brain) closeFollowUp() bool {
	if b.endFollowUp == nil {
		return false
	}
	b.endFollowUp()
	b.endFollowUp = nil
	return true
}

func (b *Brain) isMeant(ctx context.Context, text string, occasion Occasion) bool {
	commands := b.Reflex()
	if _, isCommand := commands.Match(ctx, text); isCommand {
		return true
	}
	if answers, awaited := b.recent.answers(text); awaited {
		return answers
	}
	return reflex.Addressed(commands.Plain(text), occasion.Question)
}
