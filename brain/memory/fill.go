package memory

import (
	"slices"
	"strings"

	"jarvis/internal/ability"
	"jarvis/internal/ability/slot"
)

const correctIntent = "fact.correct"

var fillers = map[string]ability.Filler{correctIntent: fillCorrection}

// fillCorrection takes the sentence from where it begins to speak of the user.
func fillCorrection(s *ability.Request) (ability.Command, bool) {
	from := slices.IndexFunc(s.Tokens, slot.Kinds["mine"].Opens)
	if from < 0 {
		return ability.Command{}, false
	}
	fact := strings.TrimRight(s.Text[s.Tokens[from].Start:], ". \r\n")
	right, wrong := splitCorrection(fact)
	isMarked := from > 0 || strings.HasPrefix(fact[len(right):], ",") // unlike "my card seems to not work"
	if wrong == "" || !isMarked || strings.HasSuffix(fact, "?") {
		return ability.Command{}, false
	}
	s.Take(from, len(s.Tokens))
	return ability.Calling(correctIntent, "correct_fact", factParams{Fact: fact}), true
}
