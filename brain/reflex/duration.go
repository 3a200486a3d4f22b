package reflex

import (
	"math"
	"slices"
	"strings"
)

var unitSeconds = func() map[string]float64 {
	units := map[string]float64{}
	for seconds, spellings := range map[float64]string{
		1: "second seconds sec secs s sekand", 60: "minute minutes min mins minat mint minuto",
		3600: "hour hours hr hrs h ghanta ghante ghanton", 86400: "day days din dino", 7 * 86400: "week weeks hafta hafte",
	} {
		numbered(units, seconds, 0, spellings, fold)
	}
	return units
}()

func joined(tokens []token) string {
	words := make([]string, len(tokens))
	for i, t := range tokens {
		words[i] = t.word
	}
	return strings.Join(words, " ")
}

// parseDuration reads all of the tokens as a length of time in seconds: "an hour and a half", "2 minutes 30", "dedh ghanta".
func parseDuration(tokens []token) (int, bool) {
	var total float64
	unit := math.Inf(1)
	for len(tokens) > 0 {
		if total > 0 && joined(tokens) == "and a half" {
			total += unit / 2
			break
		}
		if total > 0 && len(tokens) > 1 && (tokens[0].word == "and" || tokens[0].word == "aur") {
			tokens = tokens[1:]
		}
		i := slices.IndexFunc(tokens, func(t token) bool { return unitSeconds[t.folded] > 0 })
		if i < 0 {
			n, ok := parseNumber(tokens)
			if !ok || (unit != 60 && unit != 3600) || n >= 60 {
				return 0, false
			}
			total += n * unit / 60
			break
		}
		n, ok := parseAmount(tokens[:i])
		if !ok || unitSeconds[tokens[i].folded] >= unit {
			return 0, false
		}
		unit = unitSeconds[tokens[i].folded]
		total, tokens = total+n*unit, tokens[i+1:]
	}
	return int(math.Round(total)), total >= 1 && total < 1e9
}

var amounts = map[string]float64{
	"a": 1, "an": 1, "half": 0.5, "half a": 0.5, "half an": 0.5, "a half": 0.5, "a couple of": 2, "a couple": 2,
	"quarter of an": 0.25, "a quarter of an": 0.25, "a quarter": 0.25, "three quarters of an": 0.75,
}

// parseAmount reads what stands before a unit.
func parseAmount(tokens []token) (float64, bool) {
	if n, ok := amounts[joined(tokens)]; ok {
		return n, true
	}
	if cut := len(tokens) - 3; cut > 0 && joined(tokens[cut:]) == "and a half" {
		n, ok := parseNumber(tokens[:cut])
		return n + 0.5, ok
	}
	return parseNumber(tokens)
}

// FindDuration returns the first length of time in a text, in seconds.
func FindDuration(text string) (int, bool) {
	tokens := tokenise(text).tokens
	for from := range tokens {
		for to := min(len(tokens), from+12); to > from; to-- {
			if seconds, ok := parseDuration(tokens[from:to]); ok {
				return seconds, true
			}
		}
	}
	return 0, false
}
