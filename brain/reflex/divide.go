package reflex

import (
	"context"
	"slices"
	"strings"

	"jarvis/brain/reflex/classify"
	"jarvis/internal/base/spoken"
)

// Divide parts a request into instant commands at its start, what only the model can do, and instant commands at its end.
// It leaves the request whole if the parts may depend on each other.
func (r *Reflex) Divide(ctx context.Context, text string) (before Command, hard string, after Command) {
	breaks := stepBreak.FindAllStringIndex(text, maxSteps)
	if len(breaks) == 0 || len(breaks) == maxSteps || wording.Ties.In(spoken.Tokenise(text).Tokens) || strings.ContainsAny(text, "\"“:\n") {
		return before, text, after
	}
	read := r.reading(ctx)
	read.guess = func(string) classify.Guess { return classify.Guess{} } // of a part, only a template is sure enough
	from, to := 0, len(text)
	for len(breaks) > 0 && read.extend(&before, text[from:breaks[0][0]], false) {
		before.Words, from, breaks = text[:breaks[0][0]], breaks[0][1], breaks[1:]
	}
	for len(breaks) > 0 && !wording.Quoting.In(spoken.Tokenise(text[from:]).Tokens) {
		last := breaks[len(breaks)-1]
		if !read.extend(&after, text[last[1]:to], true) {
			break
		}
		to, breaks = last[0], breaks[:len(breaks)-1]
		after.Words = strings.TrimRight(text[last[1]:], ".!? ")
	}
	return before, text[from:to], after
}

// extend adds a clause's calls to a command, if the clause is whole by itself and takes no free text.
func (r reading) extend(c *Command, clause string, inFront bool) bool {
	s := spoken.Tokenise(clause)
	next, _ := r.template(s)
	traits := traitsOf(next.Intent)
	if len(next.Calls) == 0 || traits.OpenEnded || traits.Verbatim || (inFront && wording.PointsBack.In(s.Tokens)) {
		return false
	}
	if inFront {
		c.Calls = slices.Concat(next.Calls, c.Calls)
	} else {
		c.Calls = append(c.Calls, next.Calls...)
	}
	return true
}
