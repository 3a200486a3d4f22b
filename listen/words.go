package listen

import (
	"strings"

	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
)

// wordLists is a language's words.TAG.toml.
type wordLists struct {
	Greetings   string
	AppVerbs    string `toml:"app_verbs"`
	Hesitations string
}

var lists = lang.ReadFrom[wordLists](texts, "words")

// Those of all languages count, since a user may mix them.
var (
	greetings = strings.Fields(inAnyLanguage(func(l wordLists) string { return l.Greetings }))
	appVerbs  = strings.Fields(inAnyLanguage(func(l wordLists) string { return l.AppVerbs }))
	fillers   = spoken.Words(inAnyLanguage(func(l wordLists) string { return l.Hesitations }))
)

func inAnyLanguage(list func(wordLists) string) (words string) {
	for _, l := range lists {
		words += list(l.Content) + " "
	}
	return words
}
