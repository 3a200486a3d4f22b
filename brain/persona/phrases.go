package persona

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// hinglish has a line for each of the tools' own sentences: "Opening {}. = {1} khol rahi hoon."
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

var units = strings.NewReplacer(" hours", " ghante", " hour", " ghanta", " minutes", " minute", " seconds", " second", " days", " din", " and ", " aur ",
	"M today", "M aaj", "M tomorrow", "M kal", "M every day", "M roz")

// Phrase gives an instant reply in the character's language. A sentence that has no line of its own stays in English.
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
