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
			deed, narrowed := between(end, len(s.Tokens)), r
			narrowed.place = " " + word + " " + between(n, end)
			command, d, fits := narrowed.asItStands(spoken.Tokenise(deed))
			if !fits || !traitsOf(d.Intent).Aimed {
				command, d, fits = r.asItStands(spoken.Tokenise(deed + narrowed.place))
			}
			if fits && traitsOf(d.Intent).Aimed {
				return command, d, true
			}
		}
	}
	return Command{}, definition{}, false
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
