package memory

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"jarvis/internal/ability/slot"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/traces"
)

// The keys are explained in words.en.toml.
var phrasing = lang.MergeFrom[struct {
	Idle, Every, Slight, Stating, Asking, Copulas, Correcting, Negated slot.Words

	NotBefore lang.Pattern `toml:"not_before"`
	NotAfter  lang.Pattern `toml:"not_after"`
}](files, "words")

// keywords are the words of a text that say what it is about.
func keywords(text string) []string {
	return slices.DeleteFunc(traces.Split(text), func(word string) bool {
		first, size := utf8.DecodeRuneInString(word)
		return phrasing.Idle.Has(word) || (size == len(word) && size < 3 && !unicode.IsDigit(first))
	})
}

func holds(text string, words slot.Words) bool {
	return slices.ContainsFunc(traces.Split(text), words.Has)
}

// isSame ignores case and punctuation.
func isSame(a, b string) bool { return slices.Equal(traces.Split(a), traces.Split(b)) }

// saysMore reports whether a fact has a keyword that the other texts lack.
func saysMore(fact string, others ...string) bool {
	all := strings.Join(others, " ")
	return slices.ContainsFunc(keywords(fact), func(word string) bool {
		return !phrasing.Slight.Has(word) && !traces.Words{word}.AnyIn(all)
	})
}

// isStatement also looks at the request, since the query of "forget where I parked" is "I parked".
func isStatement(query, request string) bool {
	return holds(query, phrasing.Stating) && !holds(query+" "+request, phrasing.Asking)
}

// subject gives the keywords before "is", if there is one.
func subject(fact string) string {
	words := traces.Split(fact)
	at := max(0, slices.IndexFunc(words, phrasing.Copulas.Has))
	return strings.Join(keywords(strings.Join(words[:at], " ")), " ")
}

var correction = regexp.MustCompile(fmt.Sprintf(
	`(?i)^(.+?)(?:[,;]? %s (\S+(?: \S+){0,3}?)|, (\S+(?: \S+){0,3}?) %s)[.!]?$`, phrasing.NotBefore, phrasing.NotAfter))

// splitCorrection parts "my sister is Mira, not Maya" into what is right and what was wrong. Other texts are right as a whole.
func splitCorrection(text string) (right, wrong string) {
	parts := correction.FindStringSubmatch(text)
	if parts == nil {
		return text, ""
	}
	words := traces.Split(parts[1])
	if len(words) < 3 || phrasing.Negated.Has(words[len(words)-1]) {
		return text, ""
	}
	return parts[1], parts[2] + parts[3]
}
