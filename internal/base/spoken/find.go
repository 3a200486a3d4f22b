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
	phrases := findPhrases(tokens, now)
	if len(phrases) == 0 {
		return When{}, used
	}
	main := slices.MaxFunc(phrases, func(a, b phrase) int { return cmp.Compare(a.rank(), b.rank()) })
	w = main.When
	for _, p := range phrases {
		if p.from != main.from {
			isOfTheRepeat := w.recurs() && (p.span > 0 || (p.recurs() && !p.dated()))
			belongs := p.from < main.from || !p.ofSubject() || isOfTheRepeat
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

// ReadWhen is FindWhen for a sentence with no subject, in which every time and day counts unless it disagrees with one before.
func ReadWhen(tokens []Token, now time.Time) (w When, used []bool) {
	used = make([]bool, len(tokens))
	for _, p := range findPhrases(tokens, now) {
		if w.disagrees(p.When) {
			continue
		}
		w = w.With(p.When)
		for i := p.from; i < p.to; i++ {
			used[i] = true
		}
	}
	return w, used
}

// ParseWhen reads all of a text as saying when.
func ParseWhen(text string, now time.Time) (When, bool) {
	w, used := ReadWhen(Tokenise(WithoutPossessives(text)).Tokens, now)
	return w, len(used) > 0 && !slices.Contains(used, false)
}

// MarkTimes marks the tokens of every time and day in a sentence, also those that FindWhen leaves to its subject.
func MarkTimes(tokens []Token, now time.Time) []bool {
	used := make([]bool, len(tokens))
	for _, p := range findPhrases(tokens, now) {
		for i := p.from; i < p.to; i++ {
			used[i] = true
		}
	}
	return used
}

// MarkTimeWords is MarkTimes without the little words around each time.
func MarkTimeWords(tokens []Token, now time.Time) []bool {
	marks := MarkTimes(tokens, now)
	for i, t := range tokens {
		marks[i] = marks[i] && !leadWords[t.Word] && !trailWords[t.Word] && !andWords[t.Word]
	}
	return marks
}

func findPhrases(tokens []Token, now time.Time) (phrases []phrase) {
	tokens, today := respelt(tokens), dayOf(Civil(now))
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

// respelt gives each word of time in a folded language its listed spelling. A short one is too easily another word: "sham", "Sam".
func respelt(tokens []Token) []Token {
	const shortest = 4
	tokens = slices.Clone(tokens)
	for i, t := range tokens {
		if len(t.Folded) >= shortest && !timeWords[t.Word] {
			tokens[i].Word = cmp.Or(timeSpellings[t.Folded], t.Word)
		}
	}
	return tokens
}

// ofSubject reports whether the phrase seems to be part of what is to be done.
func (p *phrase) ofSubject() bool { return !p.anchored || subjectLeads[word(p.tokens, p.from)] }

// rank is higher for the phrase that is likelier to say when.
func (p *phrase) rank() (rank int) {
	if p.timed() || p.repeat.Unit == Seconds {
		rank += 2
	}
	if !p.ofSubject() {
		rank++
	}
	return rank
}
