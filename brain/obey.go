package brain

import (
	"cmp"
	"context"
	"log/slog"
	"strings"
	"sync"
	"time"

	"jarvis/act"
	"jarvis/brain/reflex"
	"jarvis/internal/event"
)

// answerTime is how long the question for a missing slot stays open.
const answerTime = time.Minute

// recent is what the reflex knows of the last turn.
type recent struct {
	mu      sync.Mutex
	reply   string
	answer  func(text string) (reflex.Command, bool) // completes a command whose slot was asked for
	askedAt time.Time
}

func (r *recent) replied(text string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.reply = cmp.Or(text, r.reply)
}

// match takes the words as the answer to the last turn's question, or else as a command.
func (r *recent) match(ctx context.Context, commands *reflex.Reflex, text string) (command reflex.Command, lastReply string, understood bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.answer != nil && time.Since(r.askedAt) < answerTime && !commands.Cancels(text) {
		command, understood = r.answer(text)
	}
	if !understood {
		command, understood = commands.Match(ctx, text)
	}
	r.answer, r.askedAt = command.Answer, time.Now()
	return command, r.reply, understood
}

// answers reports whether the words fill a slot, and whether one has been asked for.
func (r *recent) answers(text string) (fills, awaited bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.answer != nil {
		_, fills = r.answer(text)
	}
	return fills, r.answer != nil
}

// obey does what the reflex understands of the words, and reports whether it understood them.
func (t *turn) obey(text string) bool {
	command, lastReply, understood := t.brain.recent.match(t.ctx, t.brain.Reflex(), text)
	switch {
	case !understood:
		return false
	case command.Intent == reflex.Cancel:
		t.brain.Hushed()
		t.respond(event.Response{})
	case command.Intent == reflex.Repeat:
		t.respond(event.Response{Speak: cmp.Or(lastReply, t.brain.Phrase("I have said nothing yet."))})
	case command.Ask != "":
		t.respond(event.Response{Speak: t.brain.Phrase(command.Ask)})
	default:
		t.respond(event.Response{Speak: t.perform(text, command.Calls)})
	}
	return true
}

// perform runs calls in order, up to the first that fails, and returns what there is to say of them.
func (t *turn) perform(text string, calls []act.Call) string {
	caller := t.caller()
	caller.Words = text
	var said []string
	var outcomes []act.Outcome
	for _, call := range calls {
		outcome := t.do(t.ctx, caller, call)
		if outcomes = append(outcomes, outcome); len(said) == 0 || outcome.Status != event.OK || outcome.Say != t.brain.Phrase("Done.") {
			said = append(said, outcome.Say)
		}
		if outcome.Status != event.OK {
			break
		}
	}
	if err := t.brain.Agent.Note(context.WithoutCancel(t.ctx), text, calls, outcomes); err != nil {
		slog.Warn("a turn is missing from the model's context", "error", err)
	}
	return strings.Join(said, " ")
}
