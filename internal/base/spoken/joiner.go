package spoken

import (
	"regexp"
	"slices"
	"strings"

	"jarvis/internal/base/lang"
)

// joinersFile is a language's joiners.toml.
type joinersFile struct {
	BetweenCommands []string `toml:"between_commands"`
}

// Joiner is what may stand between two commands.
var Joiner = joinerPattern(lang.Read[joinersFile]("joiners"))

func joinerPattern(all []lang.Data[joinersFile]) *regexp.Regexp {
	var choices []string
	for _, file := range all {
		for _, joiner := range file.Content.BetweenCommands {
			choices = append(choices, regexp.QuoteMeta(joiner))
		}
	}
	// The first choice that fits is taken, so "and then" must come before "and".
	slices.SortStableFunc(choices, func(a, b string) int { return len(b) - len(a) })
	return regexp.MustCompile(`(?i)[,.]? (?:` + strings.Join(choices, "|") + `),? `)
}
