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
	"jarvis/internal/base/event"
	"jarvis/internal/base/heard"
)

// answerTime is how long the question for a missing slot stays open.
const answerTime = time.Minute

// recent is what the reflex knows of the last turn.
type recent struct {
	mu      sync.Mutex
	reply   string
	asked   reflex.Command // its Answer completes it, if something was asked
	askedAt time.Time
}

func (r *recent) replied(text string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.reply = cmp.Or(text, r.reply)
}

func (r *recent) lastReply() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.reply
}

// question returns the last turn's command, for as long as it waits for an answer.
func (r *recent) question() reflex.Command {
	r.mu.Lock()
	defer r.mu.Unlock()
	if time.Since(r.askedAt) >= answerTime {
		return reflex.Command{}
	}
	return r.asked
}

func (r *recent) expected() []heard.Answer { return r.question().Expected }

// understand takes the words as the answer to the last turn's question, or else as a command.
func (r *recent) understand(ctx context.Context, commands *reflex.Reflex, speech heard.Speech) reflex.Verdict {
	answer := r.question().Answer
	verdict := reflex.Weigh(ctx, speech, func(text string) (reflex.Command, bool) {
		if answer != nil && !commands.Cancels(text) {
			if command, understood := answer(text); understood {
				return command, true
			}
		}
		return commands.Match(ctx, text)
	})
	r.mu.Lock()
	defer r.mu.Unlock()
	r.asked, r.askedAt = verdict.Command, time.Now()
	return verdict
}

// answers reports whether the words fill a slot, and whether one has been asked for.
func (r *recent) answers(text string) (fills, awaited bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.asked.Answer != nil {
		_, fills = r.asked.Answer(text)
	}
	return fills, r.asked.Answer != nil
}

// obey does what the reflex has understood of the words.
func (t *turn) obey(text string, command reflex.Command) {
	switch {
	case command.Intent == reflex.Cancel:
		t.brain.Hushed()
		t.respond(event.Response{})
	case command.Intent == reflex.Repeat:
		t.respond(event.Response{Speak: cmp.Or(t.brain.recent.lastReply(), t.brain.Phrase("I have said nothing yet."))})
	case command.Ask != "":
		t.respond(event.Response{Speak: t.brain.Phrase(command.Ask)})
	default:
		t.respond(event.Response{Speak: t.perform(text, command.Calls)})
	}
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
