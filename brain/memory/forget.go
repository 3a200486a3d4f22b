package memory

import (
	"context"
	"slices"

	"jarvis/act"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/store"
	"jarvis/internal/base/traces"
)

// maxOffered is how many facts are named in the question of which one is meant.
const maxOffered = 4

// forget drops a fact unasked only if the user's own words name it. One that is merely like them is offered.
func (m Memory) forget(ctx context.Context, caller *act.Caller, p queryParams) (act.Plan, error) {
	matches, err := m.rank(ctx, p.Query)
	if err != nil {
		return act.Plan{}, err
	}
	quoted := factsOf(matches, func(m match) bool { return isSame(m.Text, p.Query) })
	named := factsOf(matches, func(m match) bool { return m.whole })
	candidates := factsOf(matches, func(m match) bool { return m.score >= fitting })
	switch {
	case len(matches) > 0 && len(keywords(p.Query)) == 0 && holds(p.Query+" "+caller.Words, phrasing.Every):
		return m.forgettingAll(factsOf(matches, func(match) bool { return true })), nil
	case len(quoted) > 0: // earlier versions kept a fact again if its case differed
		return m.guessing(caller, quoted, false), nil
	case len(named) > 0:
		candidates = named
	case len(candidates) == 0:
		return act.Plan{}, replies.Say("forget.nothing").Text("query", p.Query).Err()
	}
	fact, err := theOne(caller, candidates)
	if err != nil {
		return act.Plan{}, err
	}
	isGuess := len(named) == 0 || (isStatement(p.Query, caller.Words) && saysMore(fact.Text, p.Query))
	return m.guessing(caller, []store.Fact{fact}, isGuess && caller.Picked() == 0), nil
}

// guessing is forgetting, with a question if the facts are Jarvis's guess or the model's.
func (m Memory) guessing(caller *act.Caller, facts []store.Fact, isGuess bool) act.Plan {
	plan := m.forgetting(facts...)
	own := slices.DeleteFunc(keywords(caller.Words), phrasing.Slight.Has)
	plan.Confirm = isGuess || (caller.Model && !traces.Words(keywords(facts[0].Text)).AreToldIn(caller.Words) && !isAllIn(own, facts[0]))
	return plan
}

func isAllIn(words []string, fact store.Fact) bool {
	lacks := func(word string) bool { return !traces.Words{word}.AnyIn(fact.Text) }
	return len(words) > 0 && !slices.ContainsFunc(words, lacks)
}

func factsOf(matches []match, wanted func(match) bool) (facts []store.Fact) {
	for _, m := range matches {
		if wanted(m) {
			facts = append(facts, m.Fact)
		}
	}
	return facts
}

// theOne gives the only fact or the one that was picked, and otherwise asks which.
func theOne(caller *act.Caller, facts []store.Fact) (store.Fact, error) {
	if pick := caller.Picked(); pick != 0 {
		i := slices.IndexFunc(facts, func(f store.Fact) bool { return f.ID == pick })
		if i < 0 {
			return store.Fact{}, replies.Say("forget.gone").Err()
		}
		return facts[i], nil
	}
	if len(facts) == 1 {
		return facts[0], nil
	}
	var names []lang.Phrase
	var choices []act.Choice
	for _, fact := range facts[:min(len(facts), maxOffered)] {
		names = append(names, lang.Text(fact.Text))
		choices = append(choices, act.Choice{Name: lang.Text(fact.Text), Pick: fact.ID})
	}
	return store.Fact{}, act.Which(replies.Ask("forget.which").With("facts", lang.Join("; ", names...)), choices)
}

// forgetting plans to forget a fact, with any copies of it.
func (m Memory) forgetting(copies ...store.Fact) act.Plan {
	plan := m.dropping(copies, lang.Sentence(replies.Say("forget.forgotten").Text("fact", copies[0].Text)))
	plan.Ask = replies.Ask("forget.ask").Text("fact", copies[0].Text)
	return plan
}

func (m Memory) forgettingAll(facts []store.Fact) act.Plan {
	plan := m.dropping(facts, replies.Say("forget.all").Count(len(facts)))
	plan.Ask, plan.Confirm = replies.Ask("forget.ask_all").Count(len(facts)), true
	for _, fact := range facts {
		plan.Detail += fact.Text + "\n"
	}
	return plan
}

func (m Memory) dropping(facts []store.Fact, reply lang.Phrase) act.Plan {
	ticket := store.NewTicket()
	return act.Plan{
		Snapshot: func(context.Context) (*store.Change, error) {
			return m.reversible().Record(revision{Ticket: ticket}, nil)
		},
		Run: func(ctx context.Context) (act.Result, error) {
			var all traces.Words
			for _, fact := range facts {
				words := slices.Compact(slices.Sorted(slices.Values(keywords(fact.Text))))
				all = append(all, words...)
				if err := m.Store.Forget(ctx, fact, words, ticket); err != nil {
					return act.Result{Forgot: &all}, err
				}
			}
			return act.Result{Reply: reply, Forgot: &all}, nil
		},
	}
}

// Removal is the plan to forget one fact.
func (m Memory) Removal(ctx context.Context, id int64) (act.Plan, error) {
	facts, err := m.Store.Facts(ctx)
	i := slices.IndexFunc(facts, func(f store.Fact) bool { return f.ID == id })
	if i < 0 {
		return act.Plan{Run: func(context.Context) (act.Result, error) { return act.Result{}, nil }}, err
	}
	return m.forgetting(facts[i]), nil
}
