package fakedesk

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"jarvis/act"
	"jarvis/internal/base/event"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/store"
)

// Run runs a test beside the others and on a fake clock, where the tools' waits and the gate's pace take no time.
func Run(t *testing.T, test func(t *testing.T)) {
	t.Parallel()
	synctest.Test(t, test)
}

// Hinglish words a phrase in the second language.
func Hinglish(p lang.Phrase) string { return p.In(lang.Named("hi-Latn")) }

// Turn calls tools through a real gate, as one turn of the user's or the model's does.
type Turn struct {
	Caller act.Caller
	Gate   *act.Gate
	// Answer gives the user's answer to each question. Without it, the answer is no.
	Answer    func() bool
	Questions []act.Question

	t *testing.T
}

// NewTurn returns a turn of the user's, with the tools and the one that undoes their changes.
func NewTurn(t *testing.T, tools ...act.Tool) *Turn {
	var undoers []act.Undoer
	for _, tool := range tools {
		undoers = append(undoers, tool.Traits.Undo...)
	}
	changes := &journal{}
	turn := &Turn{t: t, Gate: act.NewGate(append(slices.Clip(tools), act.Undo(changes, undoers...))...)}
	turn.Gate.Journal = changes
	turn.Caller.Ask = func(_ context.Context, question act.Question) bool {
		turn.Questions = append(turn.Questions, question)
		return turn.Answer != nil && turn.Answer()
	}
	return turn
}

// Yes is an Answer.
func Yes() bool { return true }

// Asked is the questions so far, in English and a line each.
func (turn *Turn) Asked() string {
	var lines []string
	for _, question := range turn.Questions {
		lines = append(lines, question.Summary)
	}
	return strings.Join(lines, "\n")
}

// Does makes a call that must succeed, with each of the parts in its text.
func (turn *Turn) Does(tool, params string, parts ...string) act.Outcome {
	turn.t.Helper()
	return turn.expect(event.OK, tool, params, parts)
}

// Fails is Does, for a call that must fail.
func (turn *Turn) Fails(tool, params string, parts ...string) act.Outcome {
	turn.t.Helper()
	return turn.expect(event.Failed, tool, params, parts)
}

// IsDenied is Does, for a call that must be refused or get no yes.
func (turn *Turn) IsDenied(tool, params string, parts ...string) act.Outcome {
	turn.t.Helper()
	return turn.expect(event.Denied, tool, params, parts)
}

func (turn *Turn) expect(status event.Status, tool, params string, parts []string) act.Outcome {
	turn.t.Helper()
	outcome := turn.Gate.Do(turn.t.Context(), &turn.Caller, act.Call{Tool: tool, Params: json.RawMessage(params)})
	missing := func(part string) bool { return !strings.Contains(outcome.Text, part) }
	if outcome.Status != status || slices.ContainsFunc(parts, missing) {
		turn.t.Errorf("%s %.80s: got %s %.300q, want %s %q", tool, params, outcome.Status, outcome.Text, status, parts)
	}
	return outcome
}

// Equal fails a test unless a value is the wanted one.
func Equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

// journal keeps changes in memory. The gate runs one call at a time, so it needs no lock.
type journal struct {
	changes []store.Change
	lastID  int64
}

func (j *journal) AddChange(_ context.Context, c store.Change) (int64, error) {
	j.lastID++
	c.ID = j.lastID
	j.changes = append(j.changes, c)
	return c.ID, nil
}

func (j *journal) LastChange(context.Context) (*store.Change, error) {
	if len(j.changes) == 0 {
		return nil, nil
	}
	last := j.changes[len(j.changes)-1]
	return &last, nil
}

func (j *journal) DeleteChange(_ context.Context, id int64) error {
	j.changes = slices.DeleteFunc(j.changes, func(c store.Change) bool { return c.ID == id })
	return nil
}
