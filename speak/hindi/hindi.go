// Package hindi rewrites the Hindi words of Roman Hinglish in Devanagari, which is the only way to have them sounded as Hindi.
package hindi

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"jarvis/internal/base/spoken"
)

// words pairs the common words with their Devanagari. A ? marks a spelling that is an English word as well.
//
//go:embed words.txt
var words string

type entry struct {
	devanagari string
	ambiguous  bool
}

var lexicon = sync.OnceValues(func() (exact, folded map[string]entry) {
	exact, folded = map[string]entry{}, map[string]entry{}
	for pair := range slices.Chunk(strings.Fields(words), 2) {
		roman, ambiguous := strings.CutSuffix(pair[0], "?")
		exact[roman] = entry{pair[1], ambiguous}
		if _, taken := folded[spoken.Fold(roman)]; !taken {
			folded[spoken.Fold(roman)] = entry{devanagari: pair[1]}
		}
	}
	return exact, folded
})

var romanWord = regexp.MustCompile(`[A-Za-z]+(?:['’][A-Za-z]+)*`)

// Devanagari leaves English words as they are, and a sentence with no word that is surely Hindi altogether.
func Devanagari(sentence string, isEnglish func(word string) bool) string {
	exact, folded := lexicon()
	if !slices.ContainsFunc(romanWord.FindAllString(strings.ToLower(sentence), -1), func(word string) bool {
		e, known := exact[word]
		return (known && !e.ambiguous) || (!known && !isEnglish(word) && folded[spoken.Fold(word)] != entry{})
	}) {
		return sentence
	}
	first := true
	return romanWord.ReplaceAllStringFunc(sentence, func(written string) string {
		word := strings.ToLower(written)
		isName := !first && written != word
		first = false
		switch e, known := exact[word]; {
		case len(word) > 1 && written == strings.ToUpper(word):
			return written
		case known:
			return e.devanagari
		case isName || isEnglish(word) || strings.ContainsAny(word, "'’"):
			return written
		}
		if e, known := folded[spoken.Fold(word)]; known {
			return e.devanagari
		}
		if englishSpelling.MatchString(word) {
			return written
		}
		return spell(word)
	})
}
