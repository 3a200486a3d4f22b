package spoken

import (
	"regexp"
	"slices"
	"strings"
)

var (
	silentE = regexp.MustCompile(`([aeiouy][^aeiouy]+)e$`)
	// In a sound, C is the start of "chin", S of "shin" and J of "gin".
	spellings = strings.NewReplacer(
		"tch", "C", "chr", "kr", "ch", "C", "sh", "S", "dg", "J", "j", "J",
		"ph", "f", "th", "t", "dh", "d", "bh", "b", "kh", "k", "ght", "t", "gh", "g",
		"wh", "w", "wr", "r", "kn", "n", "ck", "k", "qu", "kw", "q", "k", "x", "ks",
		"ce", "se", "ci", "si", "cy", "si", "c", "k",
		"ee", "i", "ea", "i", "oo", "u", "y", "i",
	)
	// confusions are the pairs of consonants that are easily heard as each other.
	confusions = strings.Fields("bp dt gk vf vw vb sz sS JC Jg Jz CS mn")
)

func isVowel(r rune) bool { return strings.ContainsRune("aeiou", r) }

// Sound is roughly how words are said, with a rune for each sound.
type Sound []rune

// SoundOf runs the tokens together, so "post gress" and "Postgres" sound the same.
func SoundOf(tokens []Token) (sound Sound) {
	for _, t := range tokens {
		word := spellings.Replace(t.Word)
		if strings.HasSuffix(t.Word, "e") {
			word = silentE.ReplaceAllString(word, "$1")
		}
		sound = append(sound, []rune(word)...)
	}
	return slices.Compact(sound)
}

// Distance is about the number of sounds that differ. Vowels and kindred consonants count for less.
func (s Sound) Distance(other Sound) float64 {
	// row[j] is the distance from the part of s that has been read to other[:j].
	row := make([]float64, len(other)+1)
	for j, b := range other {
		row[j+1] = row[j] + gapCost(b)
	}
	for _, a := range s {
		diagonal := row[0]
		row[0] += gapCost(a)
		for j, b := range other {
			swapped := diagonal + swapCost(a, b)
			added := row[j] + gapCost(b)
			dropped := row[j+1] + gapCost(a)
			diagonal = row[j+1]
			row[j+1] = min(swapped, added, dropped)
		}
	}
	return row[len(other)]
}

// gapCost is the distance made by a sound that only one side has.
func gapCost(r rune) float64 {
	if isVowel(r) || r == 'r' || r == 'h' {
		return 0.5
	}
	return 1
}

// swapCost is the distance made by one sound in place of another.
func swapCost(a, b rune) float64 {
	hasBoth := func(pair string) bool { return strings.ContainsRune(pair, a) && strings.ContainsRune(pair, b) }
	switch {
	case a == b:
		return 0
	case isVowel(a) && isVowel(b):
		return 0.25
	case slices.ContainsFunc(confusions, hasBoth):
		return 0.5
	}
	return 1
}
