package spoken

import (
	"cmp"
	"slices"
	"time"
)

// FindWhen finds what a sentence says of when something is to happen, and marks the tokens that say it. Of two times,
// the one that belongs to the subject is left alone, as in "at 5, book a table for 8 pm".
func FindWhen(tokens []Token, now time.Time) (w When, used []bool) {
	used = make([]bool, len(tokens))
	phrases := findPhrases(tokens, dayOf(Civil(now)))
	if len(phrases) == 0 {
		return When{}, used
	}
	main := slices.MaxFunc(phrases, func(a, b phrase) int { return cmp.Compare(a.rank(), b.rank()) })
	w = main.When
	for _, p := range phrases {
		if p.from != main.from {
			endsRepeat := w.recurs() && p.span >= oneDay
			belongs := p.from < main.from || !p.ofSubject() || endsRepeat
			if !belongs || w.disagrees(p.When) {
				continue
			}
			w = w.With(p.When)
		}
		for i := p.from; i < p.to; i++ {
			used[i] = p.anchored || p.recurs()
		}
	}
	return w, used
}

// MarkTimes marks the tokens of every time and day in a sentence, also those that FindWhen leaves to its subject.
func MarkTimes(tokens []Token, now time.Time) []bool {
	_, used := FindWhen(tokens, now)
	for _, p := range findPhrases(tokens, dayOf(Civil(now))) {
		for i := p.from; i < p.to; i++ {
			used[i] = used[i] || p.dated()
		}
	}
	return used
}

func findPhrases(tokens []Token, today time.Time) (phrases []phrase) {
	for i := 0; i < len(tokens); {
		p := readPhrase(tokens, i, today)
		if p.empty() {
			i++
			continue
		}
		phrases = append(phrases, p)
		i = p.to
	}
	return phrases
}

// ofSubject reports whether the phrase seems to be part of what is to be done.
func (p *phrase) ofSubject() bool { return !p.anchored || subjectLeads[word(p.tokens, p.from)] }

// rank is higher for the phrase that is likelier to say when.
func (p *phrase) rank() (rank int) {
	if p.timed() {
		rank += 2
	}
	if !p.ofSubject() {
		rank++
	}
	return rank
}
