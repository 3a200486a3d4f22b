package spoken

import (
	"math"
	"slices"
	"time"
)

const (
	minuteSeconds = 60
	hourSeconds   = 60 * minuteSeconds
	daySeconds    = 24 * hourSeconds
	oneDay        = daySeconds * time.Second
)

// ParseDuration reads all of the tokens as a length of time in seconds: "an hour and a half", "2 minutes 30", "dedh ghanta".
func ParseDuration(tokens []Token) (int, bool) {
	total, ok := sumUnits(tokens)
	if !ok {
		return 0, false
	}
	return int(math.Round(total)), total >= 1 && total < 1e9
}

// sumUnits adds up amounts of ever smaller units.
func sumUnits(tokens []Token) (seconds float64, ok bool) {
	lastUnit := math.Inf(1)
	for len(tokens) > 0 {
		if seconds > 0 && andAHalf.are(tokens) {
			return seconds + lastUnit/2, true
		}
		if seconds > 0 && len(tokens) > 1 && andWords[tokens[0].Word] {
			tokens = tokens[1:]
		}
		i := slices.IndexFunc(tokens, unitSeconds.has)
		if i < 0 {
			rest, ok := parseSixtieths(tokens, lastUnit)
			return seconds + rest, ok
		}
		amount, ok := parseAmount(tokens[:i])
		unit, _ := unitSeconds.of(tokens[i])
		if !ok || unit >= lastUnit {
			return 0, false
		}
		seconds += amount * unit
		lastUnit, tokens = unit, tokens[i+1:]
	}
	return seconds, true
}

// parseSixtieths reads a last number whose unit goes unsaid, as the 30 seconds of "2 minutes 30".
func parseSixtieths(tokens []Token, lastUnit float64) (seconds float64, ok bool) {
	n, isNumber := ParseNumber(tokens)
	if !isNumber || n >= 60 || (lastUnit != minuteSeconds && lastUnit != hourSeconds) {
		return 0, false
	}
	return n * lastUnit / 60, true
}

// parseAmount reads what stands before a unit.
func parseAmount(tokens []Token) (float64, bool) {
	if n, known := amounts[Joined(tokens)]; known {
		return n, true
	}
	for cut := 1; cut < len(tokens); cut++ {
		if andAHalf.are(tokens[cut:]) {
			n, ok := ParseNumber(tokens[:cut])
			return n + 0.5, ok
		}
	}
	return ParseNumber(tokens)
}

// FindDuration returns the first length of time in a text, in seconds.
func FindDuration(text string) (int, bool) {
	tokens := Tokenise(text).Tokens
	for from := range tokens {
		if seconds, n := LeadingDuration(tokens[from:]); n > 0 {
			return seconds, true
		}
	}
	return 0, false
}

// LeadingDuration reads the longest length of time that the tokens start with, and counts its tokens.
func LeadingDuration(tokens []Token) (seconds, n int) {
	const firstUnitWithin, longest = 8, 12 // tokens
	if !slices.ContainsFunc(tokens[:min(len(tokens), firstUnitWithin)], unitSeconds.has) {
		return 0, 0
	}
	for n := min(len(tokens), longest); n > 1; n-- {
		if seconds, ok := ParseDuration(tokens[:n]); ok {
			return seconds, n
		}
	}
	return 0, 0
}
