package brain

import (
	"context"
	"slices"

	"jarvis/act"
	"jarvis/brain/agent"
	"jarvis/internal/base/event"
)

// consult gives a request to the model.
func (t *turn) consult(text string) error {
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
	say, finish := t.speakAsItComes()
	defer finish()
	reply, err := t.brain.Agent.Run(t.ctx, text, agent.Hooks{Say: say, Act: do})
	if err != nil {
		return err
	}
	response := event.Response{Speak: reply.Speak, Think: reply.Think}
	for _, usage := range reply.Usage {
		response.Tokens = append(response.Tokens, event.Tokens(usage))
	}
	t.conclude(response, reply.Asks)
	switch {
	case len(calls) == 0 || caller.Tainted: // the call would come to count as the user's own
	case last.Status != event.OK && reply.Asks:
		t.brain.send(understood{turn: t.id, command: questionOf(text, calls[len(calls)-1], last)})
	case len(calls) == 1 && last.Status == event.OK && !reply.Asks && !last.Outside:
		t.offer(text, calls[0])
	}
	return nil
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
