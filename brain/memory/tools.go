package memory

import (
	"cmp"
	"context"
	"strings"

	"jarvis/act"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/store"
)

const (
	maxRecalled = 8
	maxOffered  = 4 // in the question of which one to forget
)

type factParams struct {
	Fact string `json:"fact" max:"500"`
}

type queryParams struct {
	Query string `json:"query" max:"500"`
}

// Tools returns remember, recall and forget.
func (m Memory) Tools() []act.Tool {
	return []act.Tool{
		act.New(act.Spec[factParams]{
			Name: "remember", Description: "keep a fact about the user", Risk: act.Medium,
			Traits: act.Traits{Does: act.Saves},
			Plan:   m.remember,
		}),
		act.New(act.Spec[queryParams]{
			Name: "recall", Description: "look up kept facts",
			Traits: act.Traits{Reads: true},
			Run:    m.recall,
		}),
		act.New(act.Spec[queryParams]{
			Name: "forget", Description: "drop a kept fact", Risk: act.Medium,
			Traits: act.Traits{Does: act.Removes},
			Plan:   m.forget,
		}),
	}
}

func (m Memory) remember(_ context.Context, caller *act.Caller, p factParams) (act.Plan, error) {
	fact := strings.Join(strings.Fields(p.Fact), " ")
	// The model may have reworded a password beyond recognition, so the user's own words are checked too.
	if err := cmp.Or(act.CheckNoPassword(fact), act.CheckNoPassword(caller.Words)); err != nil {
		return act.Plan{}, err
	}
	return act.Plan{
		Ask:    replies.Ask("remember.ask"),
		Detail: fact,
		Run: func(ctx context.Context) (act.Result, error) {
			return act.Result{Reply: replies.Say("remember.kept")}, m.Store.PutFact(ctx, store.Fact{Text: fact})
		},
	}, nil
}

func (m Memory) recall(ctx context.Context, p queryParams) (act.Result, error) {
	matches, err := m.rank(ctx, p.Query)
	if err != nil {
		return act.Result{}, err
	}
	if len(keywords(p.Query)) > 0 { // "what do you know about me?" has none, and is about everything
		matches = atLeast(matches, recalled)
	}
	facts := strings.Join(best(matches, maxRecalled), "\n")
	if facts == "" {
		return act.Result{Reply: replies.Say("recall.nothing")}, nil
	}
	return act.Result{Text: facts}, nil
}

func (m Memory) forget(ctx context.Context, _ *act.Caller, p queryParams) (act.Plan, error) {
	fact, err := m.meant(ctx, p.Query)
	if err != nil {
		return act.Plan{}, err
	}
	return act.Plan{
		Ask:    replies.Ask("forget.ask"),
		Detail: fact.Text,
		Run: func(ctx context.Context) (act.Result, error) {
			forgotten := lang.Sentence(replies.Say("forget.forgotten").Text("fact", fact.Text))
			return act.Result{Reply: forgotten}, m.Store.DeleteFact(ctx, fact.ID)
		},
	}, nil
}

// meant finds the one fact that a query clearly means.
func (m Memory) meant(ctx context.Context, query string) (store.Fact, error) {
	matches, err := m.rank(ctx, query)
	if err != nil {
		return store.Fact{}, err
	}
	matches = atLeast(matches, fitting)
	if len(matches) == 0 {
		return store.Fact{}, replies.Say("forget.nothing").Text("query", query).Err()
	}
	first := matches[0]
	contested := len(matches) > 1 && first.score-matches[1].score < clearLead
	if contested && !strings.EqualFold(first.Text, query) {
		return store.Fact{}, replies.Ask("forget.which").Text("facts", strings.Join(best(matches, maxOffered), "; ")).Err()
	}
	return first.Fact, nil
}
