package act

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"jarvis/internal/base/lang"
	"jarvis/internal/base/store"
)

// Journal keeps changes across restarts.
type Journal interface {
	AddChange(ctx context.Context, c store.Change) (int64, error)
	LastChange(ctx context.Context) (*store.Change, error)
	DeleteChange(ctx context.Context, id int64) error
}

// ErrGone marks a change that can never be undone, so it leaves the journal. After any other failure it stays.
var ErrGone = replies.Say("undo.gone").Err()

// Reversible is a kind of change, whose details are a D, with the way to take it back.
type Reversible[D any] struct {
	Kind string // stored in the journal, so it never changes
	Undo func(ctx context.Context, details D, content []byte) error
	// Describe names a change, as in "the move of notes.txt". Without it, the summary in the journal does.
	Describe func(details D) lang.Phrase
}

// Change describes one change of this kind, for a Plan's Snapshot.
func (r Reversible[D]) Change(summary string, details D, content []byte) (*store.Change, error) {
	data, err := json.Marshal(details)
	return &store.Change{Kind: r.Kind, Summary: summary, Details: data, Content: content}, err
}

// Record is Change, with the summary that Describe gives.
func (r Reversible[D]) Record(details D, content []byte) (*store.Change, error) {
	return r.Change(r.Describe(details).In(lang.English), details, content)
}

// Undoer is a Reversible of any type.
type Undoer interface {
	kind() string
	describe(c *store.Change) lang.Phrase
	undo(ctx context.Context, c *store.Change) error
}

func (r Reversible[D]) kind() string { return r.Kind }

func (r Reversible[D]) describe(c *store.Change) lang.Phrase {
	var details D
	if r.Describe == nil || json.Unmarshal(c.Details, &details) != nil {
		return lang.Text(c.Summary)
	}
	return described{stored: c.Summary, phrase: r.Describe(details)}
}

// described keeps the journal's own words in English, since the details of an older change may say less.
type described struct {
	stored string
	phrase lang.Phrase
}

func (d described) In(l *lang.Language) string {
	if l == nil || l == lang.English {
		return d.stored
	}
	return d.phrase.In(l)
}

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
		Traits: Traits{Outside: true, Does: Anything},
		Plan: func(ctx context.Context, _ *Caller, _ None) (Plan, error) {
			change, err := journal.LastChange(ctx)
			if err != nil {
				return Plan{}, err
			}
			if change == nil {
				return Plan{}, replies.Say("undo.nothing").Err()
			}
			return planUndo(journal, undoers, change), nil
		},
	})
}

func planUndo(journal Journal, undoers []Undoer, change *store.Change) Plan {
	var way Undoer = Reversible[None]{Undo: func(context.Context, None, []byte) error { return ErrGone }}
	if i := slices.IndexFunc(undoers, func(u Undoer) bool { return u.kind() == change.Kind }); i >= 0 {
		way = undoers[i]
	}
	what := way.describe(change)
	return Plan{Ask: replies.Ask("undo.ask").With("change", what), Run: func(ctx context.Context) (Result, error) {
		err := way.undo(ctx, change)
		if err == nil || errors.Is(err, ErrGone) {
			err = errors.Join(err, journal.DeleteChange(context.WithoutCancel(ctx), change.ID))
		}
		if err != nil {
			return Result{Outside: true}, replies.Say("undo.failed").With("change", what).Because(err).Err()
		}
		return Result{Reply: replies.Say("undo.undid").With("change", what)}, nil
	}}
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
		return Result{}, replies.Say("undo.not_saved").Because(err).Err()
	}
	result, err := plan.Run(ctx)
	if err != nil {
		err = errors.Join(err, g.Journal.DeleteChange(context.WithoutCancel(ctx), id))
	}
	return result, err
}
