package spoken

// Sort is the kind of value that a word is a part of.
type Sort uint8

// The sorts.
const (
	NoSort Sort = iota
	Little      // it only stands around values, as "at" does
	Amount
	Measure
	HalfOfDay
	NamedDay
	NamedMonth
)

// SortsOf gives the sort of each token.
func SortsOf(tokens []Token) []Sort {
	tokens = respelt(tokens)
	sorts := make([]Sort, len(tokens))
	for i, t := range tokens {
		_, isNumber := ParseNumber(tokens[i : i+1])
		_, isNamedTime := namedTimes[t.Word]
		_, length := LeadingDuration(tokens[i:])
		days, _ := daysNamed(t.Word)
		isNear := daysAhead[0].begin(tokens[i:]) || daysAhead[1].begin(tokens[i:]) || daysAhead[2].begin(tokens[i:])
		isOrdinal := ordinals[t.Word] > 0 || afterDay[t.Word]
		switch {
		case unitSeconds.has(t) || hourWords.begin(tokens[i:]):
			sorts[i] = Measure
		case isNumber || isNamedTime || length > 0 || t.Word[0] <= '9' || isOrdinal || hourFractions[t.Word] > 0:
			sorts[i] = Amount
		case amWords.begin(tokens[i:]) || pmWords.begin(tokens[i:]) || (dayParts[t.Word] != 0 && !tonightWords[t.Word]):
			sorts[i] = HalfOfDay
		case days != 0 || tonightWords[t.Word] || isNear:
			sorts[i] = NamedDay
		case months[t.Word] != 0:
			sorts[i] = NamedMonth
		case leadWords[t.Word] || trailWords[t.Word] || andWords[t.Word] || pastOrTo[t.Word] != 0:
			sorts[i] = Little
		}
	}
	return sorts
}
