// Package memory keeps the facts that the user asks to have remembered, and finds them by their words and their meaning.
package memory

import (
	"cmp"
	"context"
	"slices"

	"jarvis/brain/meaning"
	"jarvis/internal/base/store"
)

// A fact's score is its likeness to the query, plus half the share of the query's words that it holds.
const (
	recalled = 0.3  // enough to be listed when asked for
	fitting  = 0.45 // enough to be brought in unasked, or offered for forgetting
)

const (
	maxQueryWords = 30
	maxFitting    = 2
)

// Memory works by words alone while MiniLM cannot be had.
type Memory struct {
	Store *store.Store
	Embed meaning.Embed
}

type match struct {
	store.Fact
	score float32
	whole bool // it holds every keyword of the query
}

// Fitting returns the facts that bear on a request, the best first.
func (m Memory) Fitting(ctx context.Context, request string) []string {
	matches, _ := m.rank(ctx, request) // a request is answered without them too
	return best(atLeast(matches, fitting), maxFitting)
}

// rank scores every fact, and gives the best first.
func (m Memory) rank(ctx context.Context, query string) ([]match, error) {
	facts, err := m.Store.Facts(ctx)
	if len(facts) == 0 {
		return nil, err
	}
	words := keywords(query)
	words = words[:min(len(words), maxQueryWords)]
	held, err := m.countWords(ctx, words)
	if err != nil {
		return nil, err
	}
	vector, _ := m.Embed(ctx, query) // without one, the words alone count
	if vector != nil {
		if err := m.addVectors(ctx, facts); err != nil {
			return nil, err
		}
	}
	var matches []match
	for _, fact := range facts {
		share := float32(held[fact.ID]) / float32(max(1, len(words)))
		matches = append(matches, match{Fact: fact, score: share/2 + meaning.Likeness(vector, fact.Vector), whole: share == 1})
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(b.score, a.score) })
	return matches, nil
}

// countWords gives how many of the words each fact holds, by the fact's id.
func (m Memory) countWords(ctx context.Context, words []string) (map[int64]int, error) {
	held := map[int64]int{}
	for _, word := range words {
		ids, err := m.Store.FactsWith(ctx, word)
		if err != nil {
			return nil, err
		}
		for _, id := range ids {
			held[id]++
		}
	}
	return held, nil
}

// addVectors gives a vector to each fact that has none yet, and stores it.
func (m Memory) addVectors(ctx context.Context, facts []store.Fact) error {
	for i, fact := range facts {
		if fact.Vector != nil {
			continue
		}
		vector, err := m.Embed(ctx, fact.Text)
		if err != nil {
			return err
		}
		facts[i].Vector = vector
		if err := m.Store.SetVector(ctx, facts[i]); err != nil && !store.IsFault(err) {
			return err
		}
	}
	return nil
}

func atLeast(matches []match, score float32) []match {
	return slices.DeleteFunc(matches, func(m match) bool { return m.score < score })
}

// best gives the texts of the first few matches.
func best(matches []match, most int) (facts []string) {
	for _, m := range matches[:min(most, len(matches))] {
		facts = append(facts, m.Text)
	}
	return facts
}
