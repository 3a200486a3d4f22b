package finder

import (
	"slices"
	"strings"

	"jarvis/internal/base/spoken"
)

// qualified takes the first or the last words for a text near the control.
func qualified(tokens []spoken.Token) (all []description) {
	tokens = tokens[wording.Before.Leading(tokens):]
	if hasNegation(spoken.Joined(tokens)) {
		return nil
	}
	add := func(name, near []spoken.Token) {
		for _, d := range withRoles(name) {
			if d.near, d.isQualified = anchorIn(near), true; len(d.name) > 0 && d.near != "" && !d.isInRow() {
				all = append(all, d)
			}
		}
	}
	const mostWords = 6
	for i := 1; i < len(tokens) && len(tokens) <= mostWords; i++ {
		add(tokens[i:], tokens[:i])
		add(tokens[:i], tokens[i:])
	}
	return all
}

// withAnchors reads "Edit next to Bob".
func withAnchors(tokens []spoken.Token) (all []description) {
	for i := 1; i < len(tokens); i++ {
		for _, near := range slices.Concat(wording.Near.Items, wording.Over.Items) {
			end := i + strings.Count(near, " ") + 1
			if end >= len(tokens) || spoken.Joined(tokens[i:end]) != near {
				continue
			}
			said := tokens[:i]
			if i > 1 && wording.Just.Has(said[i-1].Word) {
				said = said[:i-1]
			}
			for _, d := range withPlaces(said) {
				d.near, d.isOver = anchorIn(tokens[end:]), slices.Contains(wording.Over.Items, near)
				all = append(all, d)
			}
		}
	}
	return all
}

// anchorIn gives the text that is meant by "the Billing section". "The table" alone names none.
func anchorIn(tokens []spoken.Token) string {
	if len(tokens) > 1 && wording.Areas.Has(tokens[len(tokens)-1].Word) && rowIn(tokens) == 0 {
		if tokens = tokens[:len(tokens)-1]; wording.Before.Leading(tokens) == len(tokens) {
			return ""
		}
	}
	return spoken.Joined(tokens)
}

// rowIn reads "the second row" or "row two", and gives its place, or 0.
func rowIn(tokens []spoken.Token) (place int) {
	tokens = tokens[wording.Before.Leading(tokens):]
	if place, n := leadingPlace(tokens); n > 0 && n == len(tokens)-1 && wording.Rows.Has(tokens[n].Word) {
		return place
	}
	if len(tokens) > 1 && wording.Rows.Has(tokens[0].Word) {
		if n, isNumber := Number(spoken.Joined(tokens[1:])); isNumber {
			return n
		}
	}
	return 0
}

func (d description) isInRow() bool { return rowIn(tokensOf(d.near)) != 0 }
