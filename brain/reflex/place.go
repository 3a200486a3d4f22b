package reflex

import (
	"strings"

	"jarvis/internal/base/spoken"
)

// withPlaceLast reads "under Billing, click Edit" as "click Edit under Billing".
func (r reading) withPlaceLast(s spoken.Sentence) (Command, definition, bool) {
	const longestOpening, longestPlace = 3, 6
	between := func(from, to int) string { return strings.TrimRight(s.Between(from, to), ".!?, ") }
	for n := 1; n <= min(longestOpening, len(s.Tokens)); n++ {
		word, opens := wording.Places[spoken.Joined(s.Tokens[:n])]
		for end := n + 1; opens && end <= min(n+longestPlace, len(s.Tokens)-2); end++ {
			moved := spoken.Tokenise(between(end, len(s.Tokens)) + " " + word + " " + between(n, end))
			if command, d, fits := r.asItStands(moved); fits && traitsOf(d.Intent).Aimed {
				return command, d, true
			}
		}
	}
	return Command{}, definition{}, false
}
