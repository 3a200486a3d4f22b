package assistant

import (
	"context"

	"jarvis/act"
	"jarvis/internal/ability"
	"jarvis/internal/base/writing"
)

type voiceParams struct {
	On bool `json:"on"`
}

var conditions = map[string]ability.Condition{
	// The window in front still has the last words that were dictated.
	"dictated": func(ctx context.Context, kit *ability.Kit, _ ability.Slots) bool {
		in, err := kit.Session.InputFor(ctx, &act.Caller{})
		return err == nil && kit.Dictation.IsIn(func() writing.Field { return in.Field(ctx) })
	},
	"voice_control": func(_ context.Context, kit *ability.Kit, _ ability.Slots) bool {
		return kit.VoiceControl != nil && kit.VoiceControl.IsOn()
	},
}

func voiceControl(kit *ability.Kit) act.Tool {
	return act.New(act.Spec[voiceParams]{
		Name: "voice_control", Description: "take commands with no key or name, or stop that", UserOnly: true, Traits: act.Traits{Does: act.Sets},
		Plan: func(_ context.Context, _ *act.Caller, p voiceParams) (act.Plan, error) {
			if kit.VoiceControl == nil {
				return act.Plan{}, replies.Say("voice.needs_tray").Err()
			}
			plan, reply := act.Plan{}, replies.Say("voice.off")
			if p.On {
				plan, reply = act.Plan{Risk: act.Medium, Ask: replies.Ask("voice.ask")}, replies.Say("voice.on")
			}
			plan.Run = func(context.Context) (act.Result, error) { return act.Result{Reply: reply}, kit.VoiceControl.Set(p.On) }
			return plan, nil
		},
	})
}
