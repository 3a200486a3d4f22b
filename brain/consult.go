package brain

import (
	"context"
	"slices"

	"jarvis/act"
	"jarvis/brain/agent"
	"jarvis/brain/reflex"
	"jarvis/internal/base/event"
	"jarvis/internal/base/lang"
)

// consult gives a request to the model. Any instant commands at its start and its end are done without it.
func (t *turn) consult(text string) error {
	before, hard, after := t.brain.Reflex().Divide(t.ctx, text)
	say, finish := t.speakAsItComes()
	defer finish()
	opening, goesOn := t.performAloud(before, say)
	if !goesOn {
		t.conclude(event.Response{Speak: opening.text}, opening.asks)
		return nil
	}
	reply, err := t.askModel(hard, say)
	if err != nil {
		return err
	}
	var ending worded
	if !reply.Asks && (len(t.results) == 0 || t.results[len(t.results)-1].Status == event.OK) {
		ending, _ = t.performAloud(after, say)
	} else if after.Words != "" {
		ending.text = t.brain.words(replies.Say("left_undone").Text("words", after.Words))
		say(ending.text)
	}
	around := func(answer string) string { return lang.Join(" ", opening, lang.Text(answer), ending).In(nil) }
	response := event.Response{Text: around(reply.Text), Speak: around(reply.Speak), Think: reply.Think, Markdown: reply.Markdown}
	for _, usage := range reply.Usage {
		response.Tokens = append(response.Tokens, event.Tokens(usage))
	}
	t.conclude(response, reply.Asks || ending.asks)
	return nil
}

// performAloud does a command, if there is one, and reports whether it has succeeded.
func (t *turn) performAloud(c reflex.Command, say func(string)) (reply worded, succeeded bool) {
	if len(c.Calls) == 0 {
		return reply, true
	}
	defer t.think()
	if said := t.perform(c.Words, c); said != nil {
		reply = worded{text: t.brain.words(said), asks: lang.Asks(said)}
		say(reply.text)
	}
	return reply, t.results[len(t.results)-1].Status == event.OK
}

func (t *turn) askModel(text string, say func(string)) (agent.Reply, error) {
	caller := t.caller()
	caller.Model, caller.Words = true, text
	var calls []act.Call
	var last act.Outcome
	do := func(ctx context.Context, call act.Call, tainted bool) act.Outcome {
		defer t.think()
		caller.Tainted = tainted
		calls, last = append(calls, call), t.do(ctx, caller, call)
		return last
	}
	plan := func(steps []event.PlanStep) { t.emit(event.Plan{Steps: steps}) }
	reply, err := t.brain.Agent.Run(t.ctx, text, agent.Hooks{Say: say, Act: do, Plan: plan})
	switch {
	case err != nil || len(calls) == 0 || caller.Tainted: // the call would come to count as the user's own
	case last.Status != event.OK && reply.Asks:
		t.brain.send(understood{turn: t.id, command: questionOf(text, calls[len(calls)-1], last)})
	case len(calls) == 1 && last.Status == event.OK && !reply.Asks && !last.Outside:
		t.offer(text, calls[0])
	}
	return reply, err
}

// offer proposes, once for each phrase, that a request which took the model one plain call be made instant.
func (t *turn) offer(text string, call act.Call) {
	offer, fits := t.brain.Reflex().Offer(text, call)
	isPlain := func(tool act.Tool) bool {
		return tool.Name == call.Tool && tool.Risk != act.High && tool.Traits.Does&act.Operates == 0
	}
	if !fits || !slices.ContainsFunc(t.brain.Gate.Tools(t.ctx), isPlain) || act.StatesPassword(text) {
		return
	}
	t.brain.send(understood{turn: t.id, command: offer})
	if _, before := t.brain.offered.LoadOrStore(offer.Words, true); !before {
		t.emit(event.Notice{
			Title: t.brain.words(replies.Ask("offer.title").Text("phrase", offer.Words)), Text: t.brain.words(replies.Say("offer.text")),
		})
	}
}

func (t *turn) think() {
	t.clock(&t.timings.Deciding)
	t.emit(event.Thinking{})
}
