package act

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"slices"
	"time"

	"jarvis/internal/base/lang"
	"jarvis/internal/base/store"
)

// Journal keeps changes across restarts.
type Journal interface {
	AddChange(ctx context.Context, c store.Change) (int64, error)
	LastChange(ctx context.Context) (*store.Change, error)
	DeleteChange(ctx context.Context, id int64) error
}

// orderedJournal also knows whether its newest change is the last thing that was done.
type orderedJournal interface {
	PeekChange(ctx context.Context) (*store.Change, error)
	MarkOlder(ctx context.Context) error
}

// ErrGone marks a change that can never be undone, so it leaves the journal. After any other failure it stays.
var ErrGone = replies.Say("undo.gone").Err()

// Reversible is a kind of change, whose details are a D, with the way to take it back.
type Reversible[D any] struct {
	Kind string // stored in the journal, so it never changes
	Undo func(ctx context.Context, details D, content []byte) error
	// Describe names a change, as in "the move of notes.txt". Without it, the summary in the journal does.
	Describe func(details D) lang.Phrase
	// Tidy clears away what a crash in the middle of the change, or of its undoing, has left. It may be nil.
	Tidy func(details D)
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
	tidy(c *store.Change)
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

func (r Reversible[D]) tidy(c *store.Change) {
	var details D
	if r.Tidy != nil && json.Unmarshal(c.Details, &details) == nil {
		r.Tidy(details)
	}
}

// wayBack finds the undoer of a change.
func wayBack(undoers []Undoer, change *store.Change) Undoer {
	if i := slices.IndexFunc(undoers, func(u Undoer) bool { return u.kind() == change.Kind }); i >= 0 {
		return undoers[i]
	}
	return Reversible[None]{Undo: func(context.Context, None, []byte) error { return ErrGone }}
}

// UndoersOf lists the ways back from some tools' changes.
func UndoersOf(tools []Tool) (undoers []Undoer) {
	for _, tool := range tools {
		undoers = append(undoers, tool.Traits.Undo...)
	}
	return undoers
}

// Perform runs a plan as the last thing that Jarvis has done. It asks nothing and waits for no question, so beside Do it
// is only for a button that names the very thing.
func (g *Gate) Perform(ctx context.Context, plan Plan) (Result, error) {
	g.acted.Store(new(time.Now()))
	if journal, ordered := g.Journal.(orderedJournal); ordered {
		if err := journal.MarkOlder(ctx); err != nil {
			slog.Warn("undo may take an older change for the last", "error", err)
		}
	}
	defer g.ShowUndoable(context.WithoutCancel(ctx))
	return g.journalled(ctx, plan)
}

func (g *Gate) actedAfter(t time.Time) bool {
	acted := g.acted.Load()
	return acted != nil && !t.IsZero() && acted.After(t)
}

// journalled runs a plan with its way back saved first, so that not even a crash can lose it.
func (g *Gate) journalled(ctx context.Context, plan Plan) (Result, error) {
	if plan.Snapshot == nil {
		return plan.Run(ctx)
	}
	change, err := plan.Snapshot(ctx)
	if err != nil {
		return Result{}, err
	} else if change == nil || g.Journal == nil {
		return plan.Run(ctx)
	}
	id, err := g.Journal.AddChange(ctx, *change)
	if plan.Slight && store.IsFault(err) {
		return plan.Run(ctx)
	} else if err != nil {
		return Result{}, replies.Say("undo.not_saved").Because(err).Err()
	}
	result, err := plan.Run(ctx)
	if err != nil {
		err = errors.Join(err, g.Journal.DeleteChange(context.WithoutCancel(ctx), id))
	}
	return result, err
}

// newest is nil if there is no change, or none can be read.
func (g *Gate) newest(ctx context.Context) *store.Change {
	journal, ordered := g.Journal.(orderedJournal)
	if !ordered {
		return nil
	}
	change, _ := journal.PeekChange(ctx) // the store reports its own faults
	return change
}

// ShowUndoable calls Undoable.
func (g *Gate) ShowUndoable(ctx context.Context) {
	if g.Undoable == nil {
		return
	}
	var name lang.Phrase
	if change := g.newest(ctx); change != nil {
		name = wayBack(UndoersOf(g.tools), change).describe(change)
	}
	g.Undoable(name)
}

// Recover tidies up after the change that a crash may have cut off, which is the newest. It is for the start.
func (g *Gate) Recover(ctx context.Context) {
	if change := g.newest(ctx); change != nil {
		wayBack(UndoersOf(g.tools), change).tidy(change)
	}
}
