package spoken

import (
	"math"
	"slices"
	"strings"
)

var englishUnits, hindiUnits = func() (english, hindi map[string]float64) {
	english, hindi = map[string]float64{}, map[string]float64{}
	for seconds, spellings := range map[float64][2]string{
		1: {"second seconds sec secs s", "sekand"}, 60: {"minute minutes min mins", "minat mint minuto"}, 3600: {"hour hours hr hrs h", "ghanta ghante ghanton"},
		86400: {"day days", "din dino dinon"}, 7 * 86400: {"week weeks", "hafta hafte hafton"},
	} {
		numbered(english, seconds, 0, spellings[0], strings.ToLower)
		numbered(hindi, seconds, 0, spellings[1], Fold)
	}
	return english, hindi
}()

// unitSeconds folds only Hindi, since "days" would fold to "das", ten.
func unitSeconds(t Token) float64 { return max(englishUnits[t.Word], hindiUnits[t.Folded]) }

// ParseDuration reads all of the tokens as a length of time in seconds: "an hour and a half", "2 minutes 30", "dedh ghanta".
func ParseDuration(tokens []Token) (int, bool) {
	var total float64
	unit := math.Inf(1)
	for len(tokens) > 0 {
		if total > 0 && Joined(tokens) == "and a half" {
			total += unit / 2
			break
		}
		if total > 0 && len(tokens) > 1 && (tokens[0].Word == "and" || tokens[0].Word == "aur") {
			tokens = tokens[1:]
		}
		i := slices.IndexFunc(tokens, func(t Token) bool { return unitSeconds(t) > 0 })
		if i < 0 {
			n, ok := ParseNumber(tokens)
			if !ok || (unit != 60 && unit != 3600) || n >= 60 {
				return 0, false
			}
			total += n * unit / 60
			break
		}
		n, ok := parseAmount(tokens[:i])
		if !ok || unitSeconds(tokens[i]) >= unit {
			return 0, false
		}
		unit = unitSeconds(tokens[i])
		total, tokens = total+n*unit, tokens[i+1:]
	}
	return int(math.Round(total)), total >= 1 && total < 1e9
}

var amounts = map[string]float64{
	"a": 1, "an": 1, "half": 0.5, "half a": 0.5, "half an": 0.5, "a half": 0.5, "a couple of": 2, "a couple": 2,
	"quarter of an": 0.25, "a quarter of an": 0.25, "a quarter": 0.25, "three quarters of an": 0.75,
}

// parseAmount reads what stands before a unit.
func parseAmount(tokens []Token) (float64, bool) {
	if n, ok := amounts[Joined(tokens)]; ok {
		return n, true
	}
	if cut := len(tokens) - 3; cut > 0 && Joined(tokens[cut:]) == "and a half" {
		n, ok := ParseNumber(tokens[:cut])
		return n + 0.5, ok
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
	if !slices.ContainsFunc(tokens[:min(len(tokens), 8)], func(t Token) bool { return unitSeconds(t) > 0 }) {
		return 0, 0
	}
	for n := min(len(tokens), 12); n > 1; n-- {
		if seconds, ok := ParseDuration(tokens[:n]); ok {
			return seconds, n
		}
	}
	return 0, 0
}
