package finder

import (
	"embed"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"

	"jarvis/act/desktop"
	"jarvis/internal/ability/slot"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
)

//go:embed *.toml
var texts embed.FS

type wordsFile struct {
	Just, Looks, Counted, Sides                                                 slot.Words
	Over, Openers, Toward                                                       lang.List
	Regions                                                                     map[string]string
	Before, After, Naming, Areas, Rows, Last, First, Number, Negations, Joiners slot.Words
	Near, Here, InParts                                                         lang.List
	Misheard, Places                                                            map[string]int
	Signs, Pictures, Short                                                      map[string]string
	Roles                                                                       map[string]string
}

// The keys are explained in words.en.toml.
var wording = lang.MergeFrom[wordsFile](texts, "words")

// rolesCalled has the roles that each wording may mean.
var rolesCalled = sync.OnceValue(func() map[string][]desktop.Role {
	called := map[string][]desktop.Role{}
	for _, file := range lang.ReadFrom[wordsFile](texts, "words") {
		for _, role := range slices.Sorted(maps.Keys(file.Content.Roles)) {
			for words := range strings.SplitSeq(file.Content.Roles[role], "|") {
				called[words] = append(called[words], desktop.Role(role))
			}
		}
	}
	return called
})

func tokensOf(text string) []spoken.Token { return spoken.Tokenise(withSignsSaid(text)).Tokens }

func withSignsSaid(text string) string {
	if said, isSign := wording.Signs[strings.TrimSpace(text)]; isSign {
		return said
	}
	return strings.ReplaceAll(text, "&", " and ")
}

// wordsOf gives a text's words as they are compared. One of signs alone is its own word.
func wordsOf(text string) []string {
	plain := spoken.Plain(withSignsSaid(text))
	if strings.ContainsFunc(plain, unicode.IsDigit) { // one that was part of a word, as in "MP3", now stands alone
		plain = spoken.Plain(plain)
	}
	if words := strings.Fields(plain); len(words) > 0 {
		return words
	}
	return strings.Fields(text)
}

// Number reads "7", "#7" or "number seven".
func Number(said string) (n int, isNumber bool) {
	tokens := spoken.Tokenise(said).Tokens
	tokens = tokens[wording.Number.Leading(tokens):]
	if n, isMisheard := wording.Misheard[spoken.Joined(tokens)]; isMisheard {
		return n, true
	}
	value, isNumber := spoken.ParseNumber(tokens)
	return int(value), isNumber && value >= 1 && value < 1e4 && value == float64(int(value))
}

// Names parts "A, B and C".
func Names(said string) (names []string) {
	from := 0
	for _, t := range spoken.Tokenise(said).Tokens {
		if isJoiner := wording.Joiners.Has(t.Word); isJoiner || strings.Contains(t.Mark, ",") {
			names = append(names, strings.Trim(said[from:t.Start], ", "))
			if from = t.Start; isJoiner {
				from = t.End
			}
		}
	}
	return slices.DeleteFunc(append(names, strings.TrimSpace(said[from:])), func(name string) bool { return name == "" })
}
