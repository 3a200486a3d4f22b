package act

import (
	"context"
	"errors"
	"time"

	"jarvis/internal/base/store"
)

// freshFor is how long "that" can mean a change, if nothing has come after it.
const freshFor = 10 * time.Minute

// Undo is the tool undo, which takes back the journal's newest change. A button or a script means that one. Words mean the
// last thing that was done, so anything older is asked about, and so is the model's every undo.
func Undo(journal Journal, undoers ...Undoer) Tool {
	return New(Spec[None]{
		Name: "undo", Description: "take back the last change", Risk: Medium,
		Traits: Traits{Outside: true, Does: Anything, Tells: true},
		Plan: func(ctx context.Context, caller *Caller, _ None) (Plan, error) {
			change, err := journal.LastChange(ctx)
			if err != nil {
				return Plan{}, err
			}
			if change == nil {
				return Plan{}, replies.Say("undo.nothing").Err()
			}
			return planUndo(caller, journal, wayBack(undoers, change), change)
		},
	})
}

func planUndo(caller *Caller, journal Journal, way Undoer, change *store.Change) (Plan, error) {
	what, inWords := way.describe(change), caller.Words != "" || caller.Model
	if caller.late && !inWords {
		return Plan{}, Quoting(replies.Say("undo.overtaken").With("change", what).Err())
	}
	plan := Plan{Ask: replies.Ask("undo.ask").With("change", what), Confirm: caller.Model || caller.late}
	if inWords && (change.Older || time.Since(change.At) > freshFor) {
		plan.Ask, plan.Confirm = replies.Ask("undo.ask_older").With("change", what), true
	}
	plan.Run = func(ctx context.Context) (Result, error) {
		err := way.undo(ctx, change)
		if err == nil || errors.Is(err, ErrGone) {
			err = errors.Join(err, journal.DeleteChange(context.WithoutCancel(ctx), change.ID))
		}
		if err != nil {
			return Result{Outside: true}, replies.Say("undo.failed").With("change", what).Because(err).Err()
		}
		return Result{Reply: replies.Say("undo.undid").With("change", what)}, nil
	}
	return plan, nil
}
