package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"jarvis/brain/internal/embed"
	"jarvis/brain/reflex"
	"jarvis/brain/reflex/classify"
)

const (
	folds = 5
	// allowedWrong is the share of rows that the threshold lets through wrongly. It leaves room below 1% for chance,
	// and for sentences that the templates were not written for.
	allowedWrong = 0.006
	// Below this a guess is never acted on, however few mistakes the rows show.
	leastThreshold = 0.5
)

type trainer struct {
	commands      *reflex.Reflex
	minilm        *embed.Model
	rows, written []row
	features      map[string][]classify.Feature
	failure       error
}

func (t *trainer) describe(plain string) []classify.Feature {
	if t.features[plain] == nil {
		vector, err := t.minilm.Embed(plain)
		t.features[plain], t.failure = classify.Features(plain, vector), cmp.Or(t.failure, err)
	}
	return t.features[plain]
}

func (t *trainer) fit(without ...int) *classify.Model {
	var examples []classify.Example
	kept := slices.DeleteFunc(slices.Clone(t.rows), func(r row) bool { return slices.Contains(without, r.fold()) })
	for _, r := range append(kept, t.written...) {
		examples = append(examples, classify.Example{Intent: r.class(), Features: t.describe(t.commands.Plain(r.Text))})
	}
	return classify.Fit(examples)
}

// outcome is what the reflex did with a row.
type outcome struct {
	row
	intent     string
	confidence float32 // of its least sure guess; 1 for a template
}

func (o outcome) isWrong() bool { return o.intent != other && !o.allows(o.intent) }

func (t *trainer) try(m *classify.Model, fold int) (outcomes []outcome) {
	for _, r := range t.rows {
		if r.fold() != fold {
			continue
		}
		o := outcome{r, other, 1}
		if command, ok := t.commands.MatchBy(r.Text, func(plain string) classify.Guess {
			guess := m.Guess(t.describe(plain))
			if plain == t.commands.Plain(r.Text) {
				o.confidence = guess.Probability
			}
			return guess
		}); ok {
			o.intent = command.Intent
		}
		outcomes = append(outcomes, o)
	}
	return outcomes
}

// threshold is the lowest at which few enough of the outcomes are wrong.
func threshold(outcomes []outcome) float32 {
	wrong := slices.DeleteFunc(slices.Clone(outcomes), func(o outcome) bool { return !o.isWrong() })
	slices.SortFunc(wrong, func(a, b outcome) int { return cmp.Compare(b.confidence, a.confidence) })
	if allowed := int(allowedWrong * float64(len(outcomes))); allowed < len(wrong) {
		return max(leastThreshold, wrong[allowed].confidence+1e-4)
	}
	return leastThreshold
}

// crossValidate reports on each fold with a model and a threshold that have seen none of it. It returns a model of all the rows.
func (t *trainer) crossValidate(report io.Writer, verbose bool) *classify.Model {
	t.features = map[string][]classify.Feature{}
	var inner [folds][]outcome // for each fold, the other folds' rows under models that lack both
	for a := range folds {
		for b := range a {
			m := t.fit(a, b)
			m.Threshold = leastThreshold
			inner[a], inner[b] = append(inner[a], t.try(m, b)...), append(inner[b], t.try(m, a)...)
		}
	}
	var tested, all []outcome
	for fold := range folds {
		m := t.fit(fold)
		m.Threshold = leastThreshold
		all = append(all, t.try(m, fold)...)
		m.Threshold = threshold(inner[fold])
		tested = append(tested, t.try(m, fold)...)
		fmt.Fprintf(report, "fold %d: threshold %.2f\n", fold+1, m.Threshold)
	}
	summarise(report, tested, verbose)
	m := t.fit()
	m.Threshold = threshold(all)
	fmt.Fprintf(report, "final threshold: %.2f\n", m.Threshold)
	return m
}

func summarise(report io.Writer, outcomes []outcome, verbose bool) {
	share := func(name string, among, counts func(o outcome) bool) {
		var n, of int
		for _, o := range outcomes {
			if among(o) {
				if of++; counts(o) {
					n++
				}
			}
		}
		fmt.Fprintf(report, "%s: %d of %d, %.2f%%\n", name, n, of, 100*float64(n)/float64(max(1, of)))
	}
	every := func(outcome) bool { return true }
	for _, lang := range []string{"en", "hi-Latn"} {
		isCommand := func(o outcome) bool { return o.Lang == lang && o.Expect != other }
		share("caught, "+lang, isCommand, func(o outcome) bool { return o.intent == o.Expect })
	}
	share("acted on wrongly", every, outcome.isWrong)
	share("taken for the right further intent", every, func(o outcome) bool { return o.intent != o.Expect && o.allows(o.intent) })
	slices.SortFunc(outcomes, func(a, b outcome) int { return strings.Compare(a.intent+a.Expect, b.intent+b.Expect) })
	for _, o := range outcomes {
		if verbose && o.intent != o.Expect && !o.allows(o.intent) {
			fmt.Fprintf(report, "%s → %s %.2f: %s\n", o.class(), o.intent, o.confidence, o.Text)
		}
	}
}
