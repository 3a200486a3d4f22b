package reflex

import (
	"encoding/json"
	"slices"
	"strings"

	"jarvis/internal/ability/slot"
	"jarvis/internal/base/spoken"
)

// withPlaceFirst reads "under Billing, click Edit" as a click on "Edit under Billing", and "for city, type Pune" as "type Pune for city".
func (r reading) withPlaceFirst(s spoken.Sentence) (Command, definition, bool) {
	const longestOpening, longestPlace = 3, 6
	between := func(from, to int) string { return strings.TrimRight(s.Between(from, to), ".!?, ") }
	for n := 1; n <= min(longestOpening, len(s.Tokens)); n++ {
		word, opens := wording.Places[spoken.Joined(s.Tokens[:n])]
		for end := n + 1; opens && end <= min(n+longestPlace, len(s.Tokens)-2); end++ {
			command, d, fits := r.placed(between(end, len(s.Tokens)), " "+word+" "+between(n, end))
			if fits && traitsOf(d.Intent).Aimed {
				return command, d, true
			}
		}
	}
	return Command{}, definition{}, false
}

// placed narrows the control that a deed describes. Only if it describes none is the place itself the control.
func (r reading) placed(deed, place string) (Command, definition, bool) {
	s, trusting := spoken.Tokenise(deed), r
	trusting.trusting = true
	if _, d, fits := trusting.asItStands(s); fits && traitsOf(d.Intent).Aimed {
		r.place = place
		return r.asItStands(s)
	}
	return r.asItStands(spoken.Tokenise(deed + place))
}

// aims are the slots that describe a control, of which the first that a command has is narrowed by a place.
var aims = []string{"field", "list", "name", "option"}

func withPlace(slots []filled, place string) []filled {
	for _, aim := range aims {
		if i := slices.IndexFunc(slots, func(f filled) bool { return f.name == aim }); i >= 0 && place != "" {
			var said string
			_ = json.Unmarshal(slots[i].value, &said) // a description is a text
			slots[i].value = slot.JSON(said + place)
			break
		}
	}
	return slots
}
