package persona

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// hinglish serves Phrase alone, and takes no new lines. One reads: "Opening {}. = {1} khol rahi hoon."
//
//go:embed hinglish.txt
var hinglish string

type phrase struct {
	english *regexp.Regexp
	says    string
}

var phrases = sync.OnceValue(func() (all []phrase) {
	for line := range strings.Lines(hinglish) {
		english, says, _ := strings.Cut(strings.TrimSpace(line), " = ")
		pattern := strings.ReplaceAll(regexp.QuoteMeta(english), `\{\}`, "(.+?)")
		all = append(all, phrase{regexp.MustCompile("^" + pattern + "$"), strings.ReplaceAll(says, "{", "${")})
	}
	// The one with the most words of its own is the most exact.
	slices.SortStableFunc(all, func(a, b phrase) int {
		return len(strings.ReplaceAll(b.english.String(), "(.+?)", "")) - len(strings.ReplaceAll(a.english.String(), "(.+?)", ""))
	})
	return all
})

var units = strings.NewReplacer(" hours", " ghante", " hour", " ghanta", " minutes", " minute", " seconds", " second",
	" days", " din", " and ", " aur ", "M today", "M aaj", "M tomorrow", "M kal", "M every day", "M roz")

// Phrase puts some common English replies into Hinglish, if the character speaks it.
//
// Deprecated: Replies are values, which are worded in the language that Speaks gives.
func (c Character) Phrase(text string) string {
	if !c.Hinglish {
		return text
	}
	sentences := strings.SplitAfter(text, ". ")
	for i, sentence := range sentences {
		sentence = strings.TrimSpace(sentence)
		if n := slices.IndexFunc(phrases(), func(p phrase) bool { return p.english.MatchString(sentence) }); n >= 0 {
			sentence = units.Replace(phrases()[n].english.ReplaceAllString(sentence, phrases()[n].says))
		}
		sentences[i] = sentence
	}
	return strings.Join(sentences, " ")
}
