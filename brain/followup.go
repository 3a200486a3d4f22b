package brain

import (
	"context"

	"jarvis/brain/reflex"
	"jarvis/internal/base/heard"
)

// Occasion is what Jarvis has just said, which decides whether it listens for more.
type Occasion struct {
	Question  bool
	Spoken    bool // the user had spoken, and not typed
	HandsFree bool // voice control is on, so the listening goes on from where it last ended
}

// overhear listens for a further sentence, and returns it as a request if it is meant for Jarvis.
func (b *Brain) overhear(ctx context.Context, f beginFollowUp) *Request {
	speech, named := b.Hearer.HearFollowUp(ctx, f.occasion, heard.Take{
		Expected: f.recent.question.Expected,
		Ready:    func() { b.send(followUpReady{id: f.id}) },
	})
	text := speech.Text()
	if text == "" || (!named && !b.isMeant(ctx, text, f)) {
		return nil
	}
	r := &Request{Text: text, spoken: true, speech: &speech}
	r.handsFree, r.unnamed = !named && f.occasion.HandsFree, !named && !f.occasion.HandsFree
	return r
}

func (b *Brain) isMeant(ctx context.Context, text string, f beginFollowUp) bool {
	commands := b.Reflex()
	if f.occasion.HandsFree {
		_, isCommand := commands.MatchOverheard(ctx, f.recent.question, text)
		return isCommand
	}
	if _, isCommand := commands.MatchAfter(ctx, f.recent.question, text); isCommand {
		return true
	}
	return f.recent.question.Answer == nil && reflex.Addressed(commands.Plain(text), f.occasion.Question)
}
