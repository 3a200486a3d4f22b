package finder

import (
	"slices"
	"strings"

	"jarvis/act/desktop"
	"jarvis/internal/base/spoken"
)

// withoutRegion takes "at the top right" or "in the sidebar" from the end of a description, and gives the sides that it names.
func withoutRegion(tokens []spoken.Token) (rest []spoken.Token, sides []string) {
	end := len(tokens)
	if wording.Sides.Has(tokens[end-1].Word) {
		end--
	}
	for i := 1; i+2 < end; i++ {
		region, isKnown := wording.Regions[spoken.Joined(tokens[i+2:end])]
		if isKnown && slices.Contains(wording.Toward.Items, spoken.Joined(tokens[i:i+2])) {
			return tokens[:i], strings.Fields(region)
		}
	}
	return tokens, nil
}

// onSides keeps those in a half or a quarter of the window. If none is there, a name counts for more than the place.
func onSides(found []scored, d description) []scored {
	there := slices.DeleteFunc(slices.Clone(found), func(c scored) bool {
		at := desktop.Centre(c.Bounds).Sub(desktop.Centre(c.View))
		isOn := map[string]bool{"top": at.Y < 0, "bottom": at.Y >= 0, "left": at.X < 0, "right": at.X >= 0}
		return slices.ContainsFunc(d.sides, func(side string) bool { return !isOn[side] })
	})
	if len(there) == 0 && len(d.name) > 0 {
		return found
	}
	return there
}
