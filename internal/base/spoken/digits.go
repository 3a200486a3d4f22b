package spoken

import (
	"regexp"
	"strconv"
	"strings"
)

var smallNumber = regexp.MustCompile(`\b\d{1,3}\b`)

// InWords writes a text's numbers below a thousand as English words.
func InWords(text string) string {
	return smallNumber.ReplaceAllStringFunc(text, func(digits string) string {
		n, _ := strconv.Atoi(digits) // the pattern has seen to that
		return numberWords(n)
	})
}

func numberWords(n int) string {
	var words string
	var rest int
	switch {
	case n < 20:
		return strings.Fields(belowTwenty)[n]
	case n < 100:
		words, _, _ = strings.Cut(strings.Fields(tens)[n/10-2], "/")
		rest = n % 10
	default:
		words, rest = numberWords(n/100)+" hundred", n%100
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
	if n, isNumber := ParseNumber(Tokenise(text).Tokens); isNumber && Plain(text) == InWords(strconv.Itoa(int(n))) {
		return []string{text, strconv.Itoa(int(n))}
	}
	return []string{text}
}
