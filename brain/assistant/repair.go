package assistant

import (
	"context"
	"errors"
	"path/filepath"

	"jarvis/act"
	"jarvis/internal/ability"
	"jarvis/internal/base/store"
)

func repairData(kit *ability.Kit) act.Tool {
	return act.New(act.Spec[act.None]{
		Name: "repair_data", Description: "set a damaged jarvis.db aside, and salvage what it still holds", Risk: act.Medium, UserOnly: true,
		Traits: act.Traits{Does: act.Saves},
		Plan: func(ctx context.Context, _ *act.Caller, _ act.None) (act.Plan, error) {
			err := kit.Store.Check(ctx)
			if fault, is := errors.AsType[*store.Fault](err); is && fault.Damaged {
				return act.Plan{Ask: replies.Ask("repair.ask"), Run: func(ctx context.Context) (act.Result, error) { return repair(ctx, kit) }}, nil
			}
			whole := func(context.Context) (act.Result, error) { return act.Result{Reply: replies.Say("repair.whole")}, nil }
			return act.Plan{Run: whole}, err
		},
	})
}

func repair(ctx context.Context, kit *ability.Kit) (act.Result, error) {
	saved, err := kit.Store.Repair(ctx)
	if err != nil {
		return act.Result{}, replies.Say("repair.failed").Because(err).Err()
	}
	if kit.Timers != nil {
		kit.Timers.Refresh()
	}
	reply := replies.Say("repair.done").Int("facts", saved.Facts).Int("timers", saved.Timers).Int("turns", saved.Turns)
	return act.Result{Reply: reply.Text("file", filepath.Base(saved.Aside))}, nil
}
