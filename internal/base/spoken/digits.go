package spoken

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"sync"
)

var smallNumber = regexp.MustCompile(`\b\d{1,3}\b`)

// InWords writes a text's numbers below a thousand as English words.
func InWords(text string) string {
	return smallNumber.ReplaceAllStringFunc(text, func(digits string) string {
		n, _ := strconv.Atoi(digits) // the pattern has seen to that
		return numberWords(n)
	})
}

// numberWords writes a number below a thousand in English, which is what the recognisers write.
func numberWords(n int) string {
	english := numberFiles[0].Content
	var words string
	var rest int
	switch {
	case n < 20:
		return english.Values[float64(n)][0]
	case n < 100:
		rest = n % 10
		words = english.Tens[float64(n-rest)][0]
	default:
		rest = n % 100
		words = numberWords(n/100) + " " + english.Scales[100][0]
	}
	if rest == 0 {
		return words
	}
	return words + " " + numberWords(rest)
}

// Plain is a text without case and punctuation, and with its numbers in words, so that two spellings can be compared.
func Plain(text string) string { return Joined(Tokenise(InWords(text)).Tokens) }

// Spellings returns a text, and if it is a number, that number as a recogniser may write it otherwise.
func Spellings(text string) []string {
	if words := InWords(text); words != text {
		return []string{text, words}
	}
	n, isNumber := ParseNumber(Tokenise(text).Tokens)
	digits := strconv.Itoa(int(n))
	if isNumber && Plain(text) == InWords(digits) {
		return []string{text, digits}
	}
	return []string{text}
}

// IsEnglishNumber reports whether tokens are digits, or English words for whole numbers.
func IsEnglishNumber(tokens []Token) bool {
	return len(tokens) > 0 && !slices.ContainsFunc(tokens, func(t Token) bool { return t.Word[0] > '9' && !englishNumbers()[t.Word] })
}

var englishNumbers = sync.OnceValue(func() Set {
	words, english := Set{}, numberFiles[0].Content
	for _, table := range []map[float64][]string{english.Values, english.Tens, english.Scales} {
		for value, spellings := range table {
			words[spellings[0]] = value == math.Trunc(value)
		}
	}
	return words
})
