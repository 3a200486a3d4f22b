// Package memory keeps the facts that the user asks to have remembered, and finds them by their words and their meaning.
package memory

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"jarvis/act"
	"jarvis/brain/meaning"
	"jarvis/internal/base/store"
)

// A fact's score is its likeness to the query, plus half the share of the query's words that it holds.
const (
	recalled = 0.3  // enough to be listed when asked for
	fitting  = 0.45 // enough to be brought in unasked, or forgotten
)

// Memory works by words alone while MiniLM cannot be had.
type Memory struct {
	Store *store.Store
	Embed meaning.Embed
}

type match struct {
	store.Fact
	score float32
}

var (
	wordPattern = regexp.MustCompile(`[\pL\pN\pM]{2,}`)
	stopWords   = strings.Fields(`the an my me is are was do does did you your what which where when who how about that this it of to in on at for and or
		know remember forget tell have has mera meri mere hai kya ka ki ke`)
)

func (m Memory) search(ctx context.Context, query string, least float32) ([]match, error) {
	facts, err := m.Store.Facts(ctx)
	if len(facts) == 0 {
		return nil, err
	}
	words := slices.DeleteFunc(wordPattern.FindAllString(strings.ToLower(query), 30), func(w string) bool { return slices.Contains(stopWords, w) })
	shares := map[int64]float32{}
	for _, word := range words {
		ids, err := m.Store.FactsWith(ctx, word)
		if err != nil {
			return nil, err
		}
		for _, id := range ids {
			shares[id] += 0.5 / float32(len(words))
		}
	}
	vector, _ := m.Embed(ctx, query)
	var matches []match
	for _, fact := range facts {
		if fact.Vector == nil && vector != nil {
			if fact.Vector, err = m.Embed(ctx, fact.Text); err == nil {
				err = m.Store.PutFact(ctx, fact)
			}
			if err != nil {
				return nil, err
			}
		}
		score := shares[fact.ID] + meaning.Likeness(vector, fact.Vector)
		if score >= least || (len(words) == 0 && least == recalled) { // "what do you know about me?"
			matches = append(matches, match{fact, score})
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(b.score, a.score) })
	return matches, nil
}

func texts(matches []match, most int) (all []string) {
	for _, m := range matches[:min(most, len(matches))] {
		all = append(all, m.Text)
	}
	return all
}

// Fitting returns the facts that bear on a request, the best first.
func (m Memory) Fitting(ctx context.Context, request string) []string {
	matches, _ := m.search(ctx, request, fitting) // a request is answered without them too
	return texts(matches, 2)
}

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
	return act.Plan{Summary: "Remember this?", Detail: fact, Run: func(ctx context.Context) (act.Result, error) {
		return act.Result{Text: "I'll remember that."}, m.Store.PutFact(ctx, store.Fact{Text: fact})
	}}, cmp.Or(act.CheckNoPassword(fact), act.CheckNoPassword(caller.Words))
}

func (m Memory) recall(ctx context.Context, p queryParams) (act.Result, error) {
	matches, err := m.search(ctx, p.Query, recalled)
	return act.Result{Text: cmp.Or(strings.Join(texts(matches, 8), "\n"), "I remember nothing about that.")}, err
}

func (m Memory) forget(ctx context.Context, _ *act.Caller, p queryParams) (act.Plan, error) {
	matches, err := m.search(ctx, p.Query, fitting)
	switch {
	case err != nil:
		return act.Plan{}, err
	case len(matches) == 0:
		return act.Plan{}, fmt.Errorf("nothing is remembered about %s", p.Query)
	case len(matches) > 1 && matches[0].score-matches[1].score < 0.15 && !strings.EqualFold(matches[0].Text, p.Query):
		return act.Plan{}, fmt.Errorf("several facts fit: %s. Which one?", strings.Join(texts(matches, 4), "; "))
	}
	fact := matches[0]
	return act.Plan{Summary: "Forget this?", Detail: fact.Text, Run: func(ctx context.Context) (act.Result, error) {
		return act.Result{Text: act.Sentence("forgotten: " + fact.Text)}, m.Store.DeleteFact(ctx, fact.ID)
	}}, nil
}
