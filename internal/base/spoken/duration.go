package spoken

import (
	"math"
	"regexp"
	"slices"
	"strconv"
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
		if part, known := addedFractions[Joined(tokens)]; known && seconds > 0 {
			return seconds + lastUnit*part, true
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
		if _, goesOn := addedFractions[Joined(tokens[i+1:])]; goesOn && i == 0 { // "hour and a half"
			amount, ok = 1, true
		}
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
		if beforeUnit.are(tokens[cut:]) {
			return parseAmount(tokens[:cut])
		}
	}
	if parts := stopwatch.FindStringSubmatch(Joined(tokens)); parts != nil && parts[3] == "" { // "1:30 hours"
		return float64(atoi(parts[1])) + float64(atoi(parts[2]))/60, true
	}
	return ParseNumber(tokens)
}

var stopwatch = regexp.MustCompile(`^(\d{1,3}):([0-5]\d)(?::([0-5]\d))?$`)

// ParseStopwatch reads a length as a stopwatch shows it: "1:30" is 90 seconds, and "1:30:00" as many minutes.
func ParseStopwatch(t Token) (seconds int, ok bool) {
	parts := stopwatch.FindStringSubmatch(t.Word)
	for _, part := range parts[min(1, len(parts)):] {
		if part != "" {
			seconds = seconds*60 + atoi(part)
		}
	}
	return seconds, seconds > 0
}

// atoi is for what a pattern has shown to be digits.
func atoi(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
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
