package brain

import (
	"cmp"
	"context"
	"encoding/json"
	"log/slog"
	"slices"

	"jarvis/act"
	"jarvis/brain/reflex"
	"jarvis/internal/base/event"
	"jarvis/internal/base/heard"
	"jarvis/internal/base/lang"
)

// understand reports the words once they are settled, which doubtful ones are only after the reflex has weighed them.
func (t *turn) understand(speech heard.Speech) reflex.Verdict {
	settle := func(text string) {
		if act.StatesPassword(text) {
			t.keepSecret()
		}
		t.emit(event.Heard{Text: text})
		t.think()
	}
	inDoubt := reflex.InDoubt(speech)
	if !inDoubt {
		settle(speech.Text())
	}
	verdict := t.weigh(speech)
	if inDoubt {
		settle(verdict.Text)
	}
	t.brain.send(understood{turn: t.id, command: verdict.Command})
	return verdict
}

// weigh takes the words as the answer to the last turn's question, as a sequel to its command, or else as a command.
func (t *turn) weigh(speech heard.Speech) reflex.Verdict {
	commands := t.brain.Reflex()
	match := commands.MatchAfter
	if t.request.handsFree {
		match = commands.MatchOverheard
	}
	return reflex.Weigh(t.ctx, speech, func(text string) (reflex.Command, bool) { return match(t.ctx, t.recent.question, text) })
}

// obey does what the reflex has understood of the words, and returns the reply. That is nil if they were no command after all.
func (t *turn) obey(text string, command reflex.Command) lang.Phrase {
	switch {
	case command.Intent == reflex.Cancel:
		t.brain.Hushed()
		if t.request.dropped > 0 {
			return droppedReply(t.request.dropped)
		}
		return worded{}
	case (command.Intent == reflex.Repeat || command.Intent == reflex.CopyAnswer) && t.recent.reply.text == "":
		return replies.Say("nothing_said")
	case command.Intent == reflex.CopyAnswer:
		params, _ := json.Marshal(map[string]string{"text": t.recent.reply.whole}) // a text always encodes
		return replyOf(t.do(t.ctx, t.caller(), act.Call{Tool: "set_clipboard", Params: params}))
	case command.Intent == reflex.Repeat:
		return t.recent.reply
	case command.Intent == reflex.StartDictation:
		t.leadsToDictation = true
		return worded{}
	case command.Intent == reflex.Correct:
		return t.correct(text)
	case command.Reply != nil:
		return command.Reply
	case command.Ask != "":
		return worded{text: t.brain.words(lang.Text(command.Ask)), asks: command.Answer != nil}
	}
	return t.perform(cmp.Or(command.Words, text), command)
}

// perform runs calls in order, up to the first that fails, and returns what there is to say of them.
func (t *turn) perform(text string, command reflex.Command) lang.Phrase {
	caller, calls := t.caller(), slices.Clone(command.Calls)
	caller.Words, caller.Dictates = text, command.Intent != reflex.OwnIntent
	var said []lang.Phrase
	var outcomes []act.Outcome
	for i := range calls {
		calls[i] = t.brain.Reflex().Reread(t.ctx, calls[i])
		call, rest := calls[i], calls[i+1:]
		caller.Follows, caller.Continues = i > 0, len(rest) > 0
		outcome := t.do(t.ctx, caller, call)
		if outcome.Misread && len(outcomes) == 0 {
			return nil
		}
		outcomes = append(outcomes, outcome)
		if len(said) == 0 || !act.Done.Is(outcome.Reply) {
			said = append(said, replyOf(outcome))
		}
		if t.isSeen = command.Seen && outcome.Status == event.OK; outcome.Status != event.OK {
			question := questionOf(text, call, outcome)
			t.brain.send(understood{turn: t.id, command: reflex.Then(question, rest, command.Seen)})
			if len(rest) > 0 && question.Answer == nil && t.ctx.Err() == nil {
				said = append(said, replies.Say("rest_undone"))
			}
			break
		}
	}
	if err := t.brain.Agent.NoteSince(context.WithoutCancel(t.ctx), t.began, text, calls, outcomes); err != nil {
		slog.Warn("a turn is missing from the model's context", "error", err)
	}
	return lang.Join(" ", said...)
}

// questionOf is what takes the answer to a call that has failed with a question. After any other failure, nothing follows.
func questionOf(request string, call act.Call, outcome act.Outcome) reflex.Command {
	switch {
	case len(outcome.Choices()) > 0:
		return reflex.Choosing(request, call, outcome.Choices())
	case outcome.Lacks() != "":
		return reflex.Naming(request, call, outcome.Lacks())
	}
	return reflex.Command{}
}

func (t *turn) caller() *act.Caller {
	return &act.Caller{Ask: t.ask, Unnamed: t.request.unnamed, HandsFree: t.request.handsFree, Since: t.request.madeAt}
}

// keepSecret waits until the words are off the disk, so that no crash after the refusal can leave them there.
func (t *turn) keepSecret() {
	t.brain.send(heldSecret{turn: t.id})
	if t.brain.Recorded != nil {
		t.brain.Recorded()
	}
}

// do passes one call through the gate. The outcome's Say is in the language of the replies.
func (t *turn) do(ctx context.Context, caller *act.Caller, call act.Call) act.Outcome {
	t.clock(&t.timings.Acting)
	t.emit(event.Executing{Tool: call.Tool, Params: call.Params})
	outcome := t.brain.Gate.Do(ctx, caller, call)
	if outcome.Secret {
		t.keepSecret()
	}
	t.recital = outcome.Recital
	if outcome.Forgot != nil {
		t.brain.send(forgot{turn: t.id})
	}
	if outcome.Outside { // Parts.Phrase must not reword what somebody else wrote
		outcome.Say = outcome.Reply.In(t.brain.Language())
	} else {
		outcome.Say = t.brain.words(outcome.Reply)
	}
	result := event.ToolResult{Tool: outcome.Tool, Status: outcome.Status, Result: outcome.Text}
	t.results = append(t.results, result)
	t.emit(result)
	return outcome
}
