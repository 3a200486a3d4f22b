package act

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"jarvis/internal/base/store"
)

// Journal keeps changes across restarts.
type Journal interface {
	AddChange(ctx context.Context, c store.Change) (int64, error)
	LastChange(ctx context.Context) (*store.Change, error)
	DeleteChange(ctx context.Context, id int64) error
}

// ErrGone marks a change that can never be undone, so it leaves the journal. After any other failure it stays.
var ErrGone = errors.New("it cannot be brought back")

// Reversible is a kind of change, whose details are a D, with the way to take it back.
type Reversible[D any] struct {
	Kind string // stored in the journal, so it never changes
	Undo func(ctx context.Context, details D, content []byte) error
}

// Change describes one change of this kind, for a Plan's Snapshot.
func (r Reversible[D]) Change(summary string, details D, content []byte) (*store.Change, error) {
	data, err := json.Marshal(details)
	return &store.Change{Kind: r.Kind, Summary: summary, Details: data, Content: content}, err
}

// Undoer is a Reversible of any type.
type Undoer interface {
	kind() string
	undo(ctx context.Context, c *store.Change) error
}

func (r Reversible[D]) kind() string { return r.Kind }

func (r Reversible[D]) undo(ctx context.Context, c *store.Change) error {
	var details D
	if err := json.Unmarshal(c.Details, &details); err != nil {
		return errors.Join(ErrGone, err)
	}
	return r.Undo(ctx, details, c.Content)
}

// Undo is the tool undo, which takes back the journal's newest change.
func Undo(journal Journal, undoers ...Undoer) Tool {
	return New(Spec[None]{
		Name: "undo", Description: "take back the last change to a file, the clipboard or the volume", Risk: Medium,
		Plan: func(ctx context.Context, _ *Caller, _ None) (Plan, error) {
			change, err := journal.LastChange(ctx)
			if err != nil {
				return Plan{}, err
			} else if change == nil {
				return Plan{}, errors.New("there is nothing to undo")
			}
			return Plan{Summary: "Undo " + change.Summary + "?", Run: func(ctx context.Context) (Result, error) {
				err := ErrGone
				if i := slices.IndexFunc(undoers, func(u Undoer) bool { return u.kind() == change.Kind }); i >= 0 {
					err = undoers[i].undo(ctx, change)
				}
				if err == nil || errors.Is(err, ErrGone) {
					err = errors.Join(err, journal.DeleteChange(context.WithoutCancel(ctx), change.ID))
				}
				if err != nil {
					return Result{Outside: true}, fmt.Errorf("could not undo %s: %w", change.Summary, err)
				}
				return Result{Text: "Undid " + change.Summary + ".", Outside: true}, nil
			}}, nil
		},
	})
}

// journalled runs a plan with its way back saved first, so that not even a crash can lose it.
func (g *Gate) journalled(ctx context.Context, plan Plan) (Result, error) {
	if plan.Snapshot == nil {
		return plan.Run(ctx)
	}
	change, err := plan.Snapshot(ctx)
	if err != nil {
		return Result{}, err
	} else if change == nil {
		return plan.Run(ctx)
	}
	id, err := g.Journal.AddChange(ctx, *change)
	if err != nil {
		return Result{}, fmt.Errorf("nothing was changed, since the way to undo it could not be saved: %w", err)
	}
	result, err := plan.Run(ctx)
	if err != nil {
		err = errors.Join(err, g.Journal.DeleteChange(context.WithoutCancel(ctx), id))
	}
	return result, err
}
