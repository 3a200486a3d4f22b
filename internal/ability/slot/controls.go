package slot

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"jarvis/internal/base/spoken"
)

// The slots here describe controls. They keep the words as they were said, for the finder to read beside the window.

// Quoted matches words in double quotes, within which nothing parts a sentence.
var Quoted = regexp.MustCompile(`["“][^"”]*["”]`)

// readControls takes any description, or several, but not a word that only points.
func readControls(s spoken.Sentence, from, to int) (json.RawMessage, bool) {
	points := words.Pointers.Leading(s.Tokens[from:to]) == to-from
	isWhole := !words.NotControls.Has(s.Tokens[from].Word) && !words.Unfinished.Has(s.Tokens[to-1].Word)
	return JSON(strings.TrimRight(s.Between(from, to), ".!?, ")), isWhole && !points
}

// readControl takes one, so an "and" in it must be in quotes.
func readControl(s spoken.Sentence, from, to int) (json.RawMessage, bool) {
	value, ok := readControls(s, from, to)
	unquoted := Quoted.ReplaceAllString(s.Between(from, to), "")
	return value, ok && !spoken.Joiner.MatchString(unquoted) && !strings.Contains(unquoted, ", ")
}

// calledBy takes one that has a word for its kind.
func calledBy(kind *Words) func(s spoken.Sentence, from, to int) (json.RawMessage, bool) {
	return func(s spoken.Sentence, from, to int) (json.RawMessage, bool) {
		if !slices.ContainsFunc(s.Tokens[from:to], func(t spoken.Token) bool { return kind.Has(t.Word) }) {
			return nil, false
		}
		return readControl(s, from, to)
	}
}

// readMark takes a number that is on the screen, also as a recogniser writes one that is said alone.
func readMark(s spoken.Sentence, from, to int) (json.RawMessage, bool) {
	_, isCount := readCount(s, from, to)
	return JSON(spoken.Joined(s.Tokens[from:to])), isCount || (to-from == 1 && words.Misheard.Has(s.Tokens[from].Word))
}
