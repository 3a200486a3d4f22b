package reflex

import (
	"context"
	"slices"

	"jarvis/internal/base/spoken"
)

// pattern tries to match at token i, and calls next with each place where it could end, until next accepts one.
//
// Each part of a template is always followed by the same rest, and no slot's value bears on what follows it. So what has
// failed from a token once will fail again, and a match takes time in proportion to the template's length times the sentence's.
type pattern func(m *match, i int, next func(end int) bool) bool

// match is one attempt to match a sentence.
type match struct {
	spoken.Sentence
	ctx   context.Context
	slots []filled
	read  map[place][]candidate // which attempts on the same sentence may share

	steps  int
	failed map[attempt]bool
	spent  map[*filler]int // the first token from which a slot of any length has failed
}

// attempt is the rest of a sequence, tried from a token.
type attempt struct {
	rest *pattern
	from int
}

// usualSteps is more than an everyday sentence takes, which so needs no record of its failures.
const usualSteps = 500

func (m *match) try(rest *pattern, from int, next func(int) bool) bool {
	if m.steps++; m.steps <= usualSteps {
		return (*rest)(m, from, next)
	}
	if m.failed[attempt{rest, from}] || m.ctx.Err() != nil {
		return false
	}
	if (*rest)(m, from, next) {
		return true
	}
	if m.failed == nil {
		m.failed = map[attempt]bool{}
	}
	m.failed[attempt{rest, from}] = true
	return false
}

func inOrder(sequence []pattern) pattern {
	switch len(sequence) {
	case 0:
		return func(_ *match, i int, next func(int) bool) bool { return next(i) }
	case 1:
		return sequence[0]
	}
	first, rest := sequence[0], inOrder(sequence[1:])
	return func(m *match, i int, next func(int) bool) bool {
		return first(m, i, func(end int) bool { return m.try(&rest, end, next) })
	}
}

func anyOf(options ...pattern) pattern {
	if len(options) == 1 {
		return options[0]
	}
	return func(m *match, i int, next func(int) bool) bool {
		for _, option := range options {
			if option(m, i, next) {
				return true
			}
		}
		return false
	}
}

// whole matches the sentence from its first token to its last, and returns the slots. It fails once ctx has ended.
func (p pattern) whole(ctx context.Context, s spoken.Sentence) ([]filled, bool) {
	return p.wholeOf(&match{Sentence: s, ctx: ctx})
}

func (p pattern) wholeOf(m *match) ([]filled, bool) {
	ok := p(m, 0, func(end int) bool { return end == len(m.Tokens) })
	return m.slots, ok
}

// opens reports whether the sentence begins with the pattern.
func (p pattern) opens(ctx context.Context, s spoken.Sentence) bool {
	return p(&match{Sentence: s, ctx: ctx}, 0, func(int) bool { return true })
}

// within reports whether the pattern matches anywhere in the sentence.
func (p pattern) within(ctx context.Context, s spoken.Sentence) bool {
	for i := range s.Tokens {
		if p(&match{Sentence: s, ctx: ctx}, i, func(end int) bool { return end > i }) {
			return true
		}
	}
	return false
}

// covers marks the tokens of each place where the pattern matches, but for those of its slots.
func (p pattern) covers(ctx context.Context, s spoken.Sentence, marks []bool) {
	for from := range s.Tokens {
		m := &match{Sentence: s, ctx: ctx}
		p(m, from, func(end int) bool {
			for i := from; i < end; i++ {
				marks[i] = marks[i] || !slices.ContainsFunc(m.slots, func(f filled) bool { return f.from <= i && i < f.to })
			}
			return false
		})
	}
}
