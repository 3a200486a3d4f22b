package memory

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"jarvis/act"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/store"
	"jarvis/internal/base/traces"
)

// maxFact is in characters.
const maxFact = 500

// telling is a new fact, beside those that are kept.
type telling struct {
	text  string
	wrong string // what it corrects, if the user has said so
	kept  []store.Fact
}

func (m Memory) hear(ctx context.Context, caller *act.Caller, said string) (t telling, err error) {
	t.text = strings.Join(strings.Fields(said), " ")
	// The model may have reworded a password beyond recognition, so the user's own words are checked too.
	if err := cmp.Or(act.CheckNoPassword(t.text), act.CheckNoPassword(caller.Words)); err != nil {
		return t, err
	}
	if length := utf8.RuneCountInString(t.text); length > maxFact {
		return t, replies.Say("remember.too_long").Int("length", length).Int("limit", maxFact).Err()
	}
	if t.kept, err = m.Store.Facts(ctx); err != nil {
		return t, err
	}
	corrected := t
	corrected.text, corrected.wrong = splitCorrection(t.text)
	if corrected.wrong == "" && caller.Model { // which may have left that part out
		_, corrected.wrong = splitCorrection(strings.TrimSpace(caller.Words))
	}
	if len(corrected.contradicted()) > 0 {
		return corrected, nil
	}
	return t, nil
}

// contradicted returns the facts that hold what was wrong, and are about the same thing.
func (t telling) contradicted() []store.Fact {
	if len(keywords(t.wrong)) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(t.kept), func(old store.Fact) bool {
		return saysMore(t.wrong, old.Text) || !traces.Words(keywords(t.text)).AnyIn(old.Text)
	})
}

func (t telling) ofSameSubject() []store.Fact {
	own := subject(t.text)
	return slices.DeleteFunc(slices.Clone(t.kept), func(old store.Fact) bool { return own == "" || subject(old.Text) != own })
}

func (m Memory) remember(ctx context.Context, caller *act.Caller, p factParams) (act.Plan, error) {
	t, err := m.hear(ctx, caller, p.Fact)
	if err != nil {
		return act.Plan{}, err
	}
	if t.wrong != "" {
		return m.replacing(caller, t, t.contradicted())
	}
	corrects := holds(caller.Words, phrasing.Correcting) && !holds(t.text, phrasing.Correcting)
	if old := t.ofSameSubject(); len(old) > 0 && corrects && !t.isKept() {
		return m.replacing(caller, t, old)
	}
	return m.adding(t), nil
}

func (m Memory) adding(t telling) act.Plan {
	if t.isKept() {
		run := func(context.Context) (act.Result, error) {
			return act.Result{Reply: replies.Say("remember.known")}, nil
		}
		return act.Plan{Harmless: true, Ask: replies.Ask("remember.ask"), Detail: t.text, Run: run}
	}
	fact := t.fact()
	return act.Plan{
		Ask:    replies.Ask("remember.ask"),
		Detail: fact.Text,
		Snapshot: func(context.Context) (*store.Change, error) {
			return m.reversible().Record(revision{Added: fact.At.UnixMilli()}, nil)
		},
		Slight: true, // if the store fails, storing the fact says so
		Run: func(ctx context.Context) (act.Result, error) {
			return act.Result{Reply: replies.Say("remember.kept")}, m.Store.PutFact(ctx, fact)
		},
	}
}

func (t telling) isKept() bool {
	return slices.ContainsFunc(t.kept, func(old store.Fact) bool { return isSame(old.Text, t.text) })
}

// fact gives it a time that no other has, by which undo knows it.
func (t telling) fact() store.Fact {
	fact := store.Fact{Text: t.text, At: time.Now()}
	for slices.ContainsFunc(t.kept, func(old store.Fact) bool { return old.At.UnixMilli() == fact.At.UnixMilli() }) {
		fact.At = fact.At.Add(time.Millisecond)
	}
	return fact
}

// correct is remember for words that are about no fact unless they contradict one.
func (m Memory) correct(ctx context.Context, caller *act.Caller, p factParams) (act.Plan, error) {
	t, err := m.hear(ctx, caller, p.Fact)
	if err != nil && !store.IsFault(err) {
		return act.Plan{}, err
	}
	if t.wrong == "" {
		return act.Plan{}, act.Misread(replies.Say("correct.nothing").Err())
	}
	return m.replacing(caller, t, t.contradicted())
}

// replacing asks first if the old fact says more than what is corrected.
func (m Memory) replacing(caller *act.Caller, t telling, candidates []store.Fact) (act.Plan, error) {
	old, err := theOne(caller, candidates)
	if err != nil {
		return act.Plan{}, err
	}
	fact, change := t.fact(), revision{Ticket: store.NewTicket()}
	if !t.isKept() {
		change.Added = fact.At.UnixMilli()
	}
	worded := func(message *lang.Message) lang.Phrase { return message.Text("old", old.Text).Text("new", fact.Text) }
	return act.Plan{
		Ask:      worded(replies.Ask("correct.ask")),
		Confirm:  saysMore(old.Text, t.text, t.wrong),
		Snapshot: func(context.Context) (*store.Change, error) { return m.reversible().Record(change, nil) },
		Run: func(ctx context.Context) (act.Result, error) {
			if change.Added != 0 {
				if err := m.Store.PutFact(ctx, fact); err != nil {
					return act.Result{}, err
				}
			}
			// The history stays true, since the user did once say so. The model's context goes.
			result := act.Result{Reply: worded(replies.Say("correct.replaced")), Forgot: new(traces.Words)}
			return result, m.Store.Forget(ctx, old, nil, change.Ticket)
		},
	}, nil
}

// Entering is the plan for a fact that is typed into a form. With the id of a kept one, that is replaced.
func (m Memory) Entering(ctx context.Context, id int64, text string) (act.Plan, error) {
	caller := &act.Caller{Words: text}
	if strings.TrimSpace(text) == "" {
		return act.Plan{}, replies.Say("remember.empty").Err()
	}
	t, err := m.hear(ctx, caller, text)
	if err != nil {
		return act.Plan{}, err
	}
	t.text = strings.Join(strings.Fields(text), " ") // nothing in it corrects another
	i := slices.IndexFunc(t.kept, func(old store.Fact) bool { return old.ID == id })
	if i < 0 {
		return m.adding(t), nil
	}
	old := t.kept[i]
	if old.Text == t.text {
		return m.adding(t), nil
	}
	t.kept = slices.Delete(t.kept, i, i+1)
	return m.replacing(caller, t, []store.Fact{old})
}
