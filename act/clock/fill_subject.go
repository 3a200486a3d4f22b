package clock

import (
	"slices"
	"strings"

	"jarvis/internal/ability"
	"jarvis/internal/ability/slot"
	"jarvis/internal/base/spoken"
)

// takeName takes what a timer is called: the words that the tagger has found, and any that stand where a name does.
func takeName(r *ability.Request) string {
	marks := make([]bool, len(r.Words))
	for i, w := range r.Words {
		isTagged := w.Role == ability.Text || (w.Role == ability.Name && !w.Weighty && !phrasing.Nouns.Has(r.Tokens[i].Word))
		marks[i] = !w.Taken && (isTagged || standsAsAName(r, i))
	}
	spread(r, marks)
	markOwned(r, marks)
	isEdge := func(i int) bool { return i < 0 || i == len(marks) || !marks[i] }
	for range len(marks) {
		for i, t := range r.Tokens {
			isLittle := (frames(t.Word) || phrasing.NotLabels.Has(t.Word)) && !phrasing.Waking.Has(t.Word)
			if (isEdge(i-1) || isEdge(i+1)) && r.Words[i].Idle && isLittle && (r.Words[i].Role != ability.Text || !slot.FitsAName(t)) {
				marks[i] = false
			}
		}
	}
	if first := slices.Index(marks, true); first > 0 && spoken.Joiner.MatchString(" "+r.Tokens[first-1].Word+" ") {
		return "" // it is a second clause
	}
	return r.TakeMarked(marks)
}

// markOwned marks all that stands between "my" and the noun: "my school run alarm".
func markOwned(r *ability.Request, marks []bool) {
	const longest = 4
	left := r.Left()
	noun := phrasing.Nouns.Index(left)
	for owner := noun - 2; owner >= max(0, noun-1-longest); owner-- {
		if !phrasing.Owners.Has(left[owner].Word) {
			continue
		}
		for i := owner + 1; i < noun; i++ {
			w, word := r.Words[i], left[i].Word
			isName := !w.Idle || (marks[i+1] && slot.FitsAName(left[i]) && !phrasing.NotLabels.Has(word) && !frames(word))
			marks[i] = marks[i] || (isName && !w.Taken && !w.Weighty && w.Role != ability.When)
		}
		return
	}
}

// isNoLabel reports whether some words only say what any alarm does: "to wake me up".
func isNoLabel(words string) bool {
	return !slices.ContainsFunc(spoken.Tokenise(words).Tokens, func(t spoken.Token) bool {
		return !phrasing.Waking.Has(t.Word) && !phrasing.Ringing.Has(t.Word) && !frames(t.Word)
	})
}

// standsAsAName reports whether a word is the "pasta" of "the pasta timer" or of "a timer for pasta".
func standsAsAName(r *ability.Request, i int) bool {
	t, w, left := r.Tokens[i], r.Words[i], r.Left()
	if w.Weighty || w.Role == ability.When || !slot.FitsAName(t) || phrasing.NotLabels.Has(t.Word) || phrasing.Nouns.Has(t.Word) {
		return false
	}
	before, after := left[:i], left[i+1:]
	isOwned := i > 0 && (phrasing.Owners.Has(before[i-1].Word) || r.Words[i-1].Taken)
	if isOwned && !r.Words[i-1].Taken {
		before = before[:i-1]
	}
	links := phrasing.Of.Leading(after)
	noun := links
	for links > 0 && noun < len(after) && (phrasing.NotLabels.Has(after[noun].Word) || phrasing.Owners.Has(after[noun].Word)) {
		noun++
	}
	if noun < len(after) && phrasing.Nouns.Has(after[noun].Word) {
		return isOwned || links > 0 || (!w.Idle && (i > 0 || len(after) == 1 || phrasing.AfterNoun.Has(after[1].Word)))
	}
	last := before[max(0, len(before)-1):]
	return phrasing.Called.In(last) || (!w.Idle && (phrasing.Introducers.In(last) || links > 1))
}

// spread carries the marks on to the words that mean something and stand close by.
func spread(r *ability.Request, marks []bool) {
	const mostBetween = 2
	for _, step := range []int{1, -1} {
		for n := range marks {
			i := n
			if step < 0 {
				i = len(marks) - 1 - n
			}
			for j := i + step; marks[i] && j >= 0 && j < len(marks) && (j-i)*step <= mostBetween+1; j += step {
				w, word := r.Words[j], r.Tokens[j].Word
				if w.Taken || w.Weighty || phrasing.Nouns.Has(word) || spoken.Joiner.MatchString(" "+word+" ") {
					break
				}
				for k := j; k != i && (!w.Idle || marks[j]); k -= step {
					marks[k] = true
				}
			}
		}
	}
}

// takeText takes what a reminder is about, as it was said, less the words that say when. In English it follows the word
// of the request ("remind me to X"), and in Hindi it mostly comes before ("X yaad dilao").
func takeText(r *ability.Request) string {
	from, to := r.Find(ability.Text, ability.Name)
	isRequest := func(i int) bool {
		word := r.Tokens[i].Word
		return r.Words[i].Role != ability.Text && (phrasing.Reminding.Has(word) || phrasing.Nouns.Has(word))
	}
	means := func(i int) bool {
		w := r.Words[i]
		return !w.Taken && !w.Idle && w.Role != ability.When
	}
	for i := 0; i < len(r.Words) && to == 0; i++ {
		if means(i) {
			from, to = i, i+1
		}
	}
	if to == 0 {
		return ""
	}
	first, last := from, to // of the stretch that no word of the request breaks
	for first > 0 && !isRequest(first-1) {
		first--
	}
	for last < len(r.Words) && !isRequest(last) {
		last++
	}
	for i := first; i < last; i++ {
		if means(i) {
			from, to = min(from, i), max(to, i+1)
		}
	}
	belongs := func(i int) bool {
		return !r.Words[i].Taken && r.Words[i].Role != ability.When && !frames(r.Tokens[i].Word)
	}
	for from > first && belongs(from-1) && first == 0 {
		from--
	}
	for to < last && belongs(to) {
		to++
	}
	if first > 0 && last == len(r.Words) {
		from, to = min(from, introduced(r, first, from)), last
	}
	return takeStretch(r, from, to)
}

// introduced finds the place after the first "to" or "about" that is no part of "for me". It gives the end if there is none.
func introduced(r *ability.Request, from, to int) int {
	for i := from; i < to; i++ {
		if !r.Words[i].Taken && phrasing.Introducers.Has(r.Tokens[i].Word) && !phrasing.ForMe.Has(r.Tokens[i+1].Word) {
			return i + 1
		}
	}
	return to
}

func frames(word string) bool { return phrasing.Framing.Has(word) || phrasing.Introducers.Has(word) }

// takeStretch takes a part of the text. It returns that without the tokens that were taken before, and without a closing "please".
func takeStretch(r *ability.Request, from, to int) string {
	defer r.Take(from, to)
	for to > from && (r.Words[to-1].Taken || phrasing.Please.Has(r.Tokens[to-1].Word)) {
		to--
	}
	var runs []string
	for from < to {
		end := from
		for end < to && !r.Words[end].Taken {
			end++
		}
		if end > from {
			runs = append(runs, strings.TrimRight(r.Between(from, end), ".?!। "))
		}
		from = end + 1
	}
	return strings.Join(runs, " ")
}
