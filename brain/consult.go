package brain

import (
	"context"

	"jarvis/act"
	"jarvis/brain/agent"
	"jarvis/internal/base/event"
)

// consult gives a request to the model.
func (t *turn) consult(text string) error {
	caller := t.caller()
	caller.Model, caller.Words = true, text
	do := func(ctx context.Context, call act.Call, tainted bool) act.Outcome {
		defer t.think()
		caller.Tainted = tainted
		return t.do(ctx, caller, call)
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
	return nil
}

func (t *turn) think() {
	t.clock(&t.timings.Deciding)
	t.emit(event.Thinking{})
}
