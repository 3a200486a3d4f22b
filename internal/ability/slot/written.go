package slot

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"jarvis/internal/base/keys"
	"jarvis/internal/base/spoken"
)

// The slots here are things that are written one way and said another.

var spokenMarks = replacer(words.Marks)

// replacer tries the longest wording first.
func replacer(means map[string]string) *strings.Replacer {
	longestFirst := func(a, b string) int { return cmp.Or(cmp.Compare(len(b), len(a)), cmp.Compare(a, b)) }
	var pairs []string
	for _, said := range slices.SortedFunc(maps.Keys(means), longestFirst) {
		pairs = append(pairs, said, means[said])
	}
	return strings.NewReplacer(pairs...)
}

func written(s spoken.Sentence, from, to int) string {
	return strings.Trim(strings.TrimRight(spokenMarks.Replace(s.Between(from, to)), ".!?, "), `"'“”`)
}

var webAddress = regexp.MustCompile(`(?i)^(https?://\S+|([a-z0-9-]+\.)+(com|org|net|edu|gov|io|in|uk|co|dev|app|ai|tv|me|de|info)(/\S*)?)$`)

func readURL(s spoken.Sentence, from, to int) (json.RawMessage, bool) {
	address := written(s, from, to)
	return JSON(address), webAddress.MatchString(address)
}

// filePath starts at a root or at home, or else is one word with a type.
var filePath = regexp.MustCompile(`^(~|/|[A-Za-z]:\\)|^\S+\.[A-Za-z]\w{0,4}$`)

func readPath(s spoken.Sentence, from, to int) (json.RawMessage, bool) {
	path := written(s, from, to)
	return JSON(path), filePath.MatchString(path) && !webAddress.MatchString(path) && !spoken.Joiner.MatchString(path)
}

func readChord(s spoken.Sentence, from, to int) (json.RawMessage, bool) {
	names := strings.ReplaceAll(written(s, from, to), ",", "")
	for _, joiner := range words.KeyJoiners.Items {
		names = strings.ReplaceAll(names, " "+joiner+" ", " ")
	}
	chord, err := keys.Parse(names)
	return JSON(strings.ToLower(chord.String())), err == nil
}
