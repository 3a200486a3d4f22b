package brain

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"jarvis/act"
	"jarvis/brain/reflex"
	"jarvis/internal/base/event"
	"jarvis/internal/base/heard"
	"jarvis/internal/base/lang"
)

// answerTime is how long the question for a missing slot stays open.
const answerTime = time.Minute

// recent is what the reflex knows of the last turn.
type recent struct {
	mu      sync.Mutex
	reply   worded
	asked   reflex.Command // its Answer completes it, if something was asked
	askedAt time.Time
}

func (r *recent) replied(reply worded) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if reply.text != "" {
		r.reply = reply
	}
}

func (r *recent) lastReply() lang.Phrase {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.reply.text == "" {
		return replies.Say("nothing_said")
	}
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
		t.respond(lang.Text(""))
	case command.Intent == reflex.Repeat:
		t.respond(t.brain.recent.lastReply())
	case command.Reply != nil:
		t.respond(command.Reply)
	case command.Ask != "":
		t.respond(worded{text: t.brain.words(lang.Text(command.Ask)), asks: command.Answer != nil})
	default:
		t.respond(t.perform(text, command.Calls))
	}
}

// perform runs calls in order, up to the first that fails, and returns what there is to say of them.
func (t *turn) perform(text string, calls []act.Call) lang.Phrase {
	caller := t.caller()
	caller.Words = text
	var said []lang.Phrase
	var outcomes []act.Outcome
	for _, call := range calls {
		outcome := t.do(t.ctx, caller, call)
		if outcomes = append(outcomes, outcome); len(said) == 0 || outcome.Status != event.OK || !act.Done.Is(outcome.Reply) {
			said = append(said, replyOf(outcome))
		}
		if outcome.Status != event.OK {
			break
		}
	}
	if err := t.brain.Agent.Note(context.WithoutCancel(t.ctx), text, calls, outcomes); err != nil {
		slog.Warn("a turn is missing from the model's context", "error", err)
	}
	return lang.Join(" ", said...)
}
