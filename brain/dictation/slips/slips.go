// Package slips leaves out of speech what was not meant: fillers, stutters, and words that the speaker has corrected. It
// only ever deletes. The command in ./train makes its weights, and names the data.
package slips

import (
	"slices"
	"strings"

	"jarvis/internal/ability/slot"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/writing"
)

// The keys are explained in the English dictation.toml.
var wording = lang.Merge[struct {
	Slips struct {
		Fillers, Markers, Beside, Stutters, Objects, Grammar, Asking slot.Words
		Plain                                                        lang.List
	}
	Orders map[string]lang.Pattern
}]("dictation").Slips

// Tidy gives the words that were meant.
func (m *Model) Tidy(words []writing.Word) []writing.Word {
	for range len(words) {
		slip, odds := m.likeliest(words)
		if odds < m.Threshold {
			break
		}
		words = Without(words, slip.From, slip.To)
	}
	return withoutStutters(withoutFillers(words))
}

// Opens reports whether a piece of speech begins as a correction of the one before it may.
func Opens(words []writing.Word) bool {
	return slices.ContainsFunc(words[:min(2, len(words))], func(w writing.Word) bool { return wording.Markers.Has(w.Key) })
}

// Without deletes some words, and hands their capital or their closing mark on.
func Without(words []writing.Word, from, to int) []writing.Word {
	rest := slices.Concat(words[:from], words[to:])
	switch opensSentence := from == 0 || words[from-1].EndsSentence(); {
	case to == len(words) && from > 0:
		rest[from-1].Text = rest[from-1].Bare() + words[to-1].Closing()
	case to == len(words):
	case opensSentence && words[from].IsCapitalised():
		rest[from].Text = writing.Capitalised(rest[from].Text)
	case !opensSentence:
		rest[from].Text = writing.Continuing(rest[from].Text)
	}
	return rest
}

// isFiller leaves the ER, and to err.
func isFiller(words []writing.Word, i int) bool {
	w := words[i]
	isName := len(w.Text) > 1 && w.Text[1:] != strings.ToLower(w.Text[1:])
	return wording.Fillers.Has(w.Key) && !isName && (i == 0 || w.Key != "err" || words[i-1].Key != "to")
}

func withoutFillers(words []writing.Word) []writing.Word {
	for i := len(words) - 1; i >= 0; i-- {
		if !isFiller(words, i) {
			continue
		}
		if i > 0 && words[i].Closing() == "," && words[i-1].Closing() == "," && !partsTwoOfAKind(words, i) { // the commas were the filler's
			words = slices.Clone(words)
			words[i-1].Text = words[i-1].Bare()
		}
		words = Without(words, i, i+1)
	}
	return words
}

// partsTwoOfAKind reports whether a word stands between two numbers, days or names, which would run together without a comma.
func partsTwoOfAKind(words []writing.Word, i int) bool {
	before := kindOf(words[i-1], i == 1)
	return i+1 < len(words) && strings.Contains("9@A", before) && before == kindOf(words[i+1], false)
}

func withoutStutters(words []writing.Word) []writing.Word {
	for i := 0; i < len(words); i++ {
		if n := stutterAt(words[i:]); n > 0 {
			if n == 1 && i+3 < len(words) && words[i+2].Key == words[i].Key { // said three times
				n++
			}
			words, i = Without(words, i, i+n), i-1
		}
	}
	return words
}

// stutterAt counts the words at the start that are begun again.
func stutterAt(words []writing.Word) int {
	const longest = 4
	if len(words) > 1 && strings.HasSuffix(words[0].Text, "-") && words[0].Key != "" && strings.HasPrefix(words[1].Key, words[0].Key) {
		return 1 // "th- the"
	}
	for n := 1; n <= longest && 2*n < len(words) && wording.Stutters.Has(words[0].Key); n++ {
		isCut := slices.ContainsFunc(words[:n], writing.Word.EndsSentence)
		mayEndAClause := n == 1 && wording.Objects.Has(words[0].Key) && words[2].Key != words[0].Key
		if !isCut && !mayEndAClause && writing.Keys(words[:n]) == writing.Keys(words[n:2*n]) && words[2*n-1].Closing() == "" {
			return n
		}
	}
	return 0
}
