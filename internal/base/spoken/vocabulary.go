package spoken

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"jarvis/internal/base/lang"
)

// The words of all languages are merged, since people mix them in one sentence. A faulty entry panics, as a faulty file
// does: all of them are built in, and every test reads them.

// entryWords parts an entry of a file into the words that its tokens would have.
func entryWords(l *lang.Language, entry string) []string {
	words := strings.FieldsFunc(bare(entry), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.Nd) })
	if len(words) == 0 {
		panic(fmt.Sprintf("%s: %q has no word", l.Tag, entry))
	}
	return words
}

// keyForm turns an entry into the key under which it is looked up.
type keyForm func(l *lang.Language, entry string) string

// asPhrase is the keyForm of an entry of any number of words.
func asPhrase(l *lang.Language, entry string) string { return strings.Join(entryWords(l, entry), " ") }

// asWord is the keyForm of an entry that must be one word.
func asWord(l *lang.Language, entry string) string {
	words := entryWords(l, entry)
	if len(words) > 1 {
		panic(fmt.Sprintf("%s: %q must be a single word", l.Tag, entry))
	}
	return words[0]
}

// asSound is the keyForm of a word of a folded language.
func asSound(l *lang.Language, entry string) string { return Fold(asWord(l, entry)) }

// wordsIn merges a list of single words.
func wordsIn[F any](all []lang.Data[F], list func(F) []string) Set {
	set := Set{}
	for _, file := range all {
		for _, entry := range list(file.Content) {
			set[asWord(file.Language, entry)] = true
		}
	}
	return set
}

// wordingsIn merges a list whose entries may have several words.
func wordingsIn[F any](all []lang.Data[F], list func(F) []string) wordings {
	var merged wordings
	for _, file := range all {
		for _, entry := range list(file.Content) {
			merged = append(merged, entryWords(file.Language, entry))
		}
	}
	return merged
}

// meaningsIn merges a table of values and the ways to say them, and turns it round. The first language to have a word keeps it.
func meaningsIn[F any, V comparable](all []lang.Data[F], form keyForm, table func(F) map[V][]string) map[string]V {
	merged := map[string]V{}
	for _, file := range slices.Backward(all) {
		own := map[string]V{}
		for value, entries := range table(file.Content) {
			for _, entry := range entries {
				key := form(file.Language, entry)
				if other, taken := own[key]; taken && other != value {
					panic(fmt.Sprintf("%s: %q would mean both %v and %v", file.Language.Tag, entry, value, other))
				}
				own[key] = value
			}
		}
		maps.Copy(merged, own)
	}
	return merged
}

// quantities are words for amounts. Only those of folded languages are compared by sound, or "days" would be "das", ten.
type quantities struct {
	written map[string]float64
	sounded map[string]float64
}

// quantitiesIn merges a table of amounts and their words.
func quantitiesIn[F any](all []lang.Data[F], table func(F) map[float64][]string) quantities {
	var fixed, folded []lang.Data[F]
	for _, file := range all {
		if file.Language.Folded {
			folded = append(folded, file)
		} else {
			fixed = append(fixed, file)
		}
	}
	return quantities{written: meaningsIn(fixed, asWord, table), sounded: meaningsIn(folded, asSound, table)}
}

// of returns the amount that a token says.
func (q quantities) of(t Token) (float64, bool) {
	if n, known := q.written[t.Word]; known {
		return n, true
	}
	n, known := q.sounded[t.Folded]
	return n, known
}

// has reports whether a token says an amount.
func (q quantities) has(t Token) bool {
	_, known := q.of(t)
	return known
}

// wordings are ways to say one thing, each of one word or several.
type wordings [][]string

// leading counts the tokens of the longest wording that the tokens begin with.
func (w wordings) leading(tokens []Token) (n int) {
	says := func(t Token, word string) bool { return t.Word == word }
	for _, words := range w {
		if len(words) <= len(tokens) && slices.EqualFunc(tokens[:len(words)], words, says) {
			n = max(n, len(words))
		}
	}
	return n
}

// begin reports whether the tokens begin with one of the wordings.
func (w wordings) begin(tokens []Token) bool { return w.leading(tokens) > 0 }

// are reports whether the tokens are one of the wordings and no more.
func (w wordings) are(tokens []Token) bool {
	return len(tokens) > 0 && w.leading(tokens) == len(tokens)
}

// words returns every word of the wordings.
func (w wordings) words() Set {
	set := Set{}
	for _, word := range slices.Concat(w...) {
		set[word] = true
	}
	return set
}
