package finder

import (
	"cmp"
	"embed"
	"maps"
	"regexp"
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
	Through                                                                     string
	Just, Looks, Counted, Sides, Telling, Articles                              slot.Words
	Over, Openers, Toward                                                       lang.List
	Regions                                                                     map[string]string
	Before, After, Naming, Areas, Rows, Last, First, Number, Negations, Joiners slot.Words
	Near, Here, InParts                                                         lang.List
	Misheard, Places                                                            map[string]int
	Signs, Pictures, Short, Contractions                                        map[string]string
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
	for _, sign := range signsInNames {
		if strings.Contains(text, sign.written) {
			text = sign.where.ReplaceAllString(text, "$1 "+sign.said+" ")
		}
	}
	return strings.ReplaceAll(text, "&", " and ")
}

// signsInNames are those that tell one name from another: "C", "C++" and "C#".
var signsInNames = []struct {
	written, said string
	where         *regexp.Regexp
}{
	{"++", "plus plus", regexp.MustCompile(`(\pL)\+\+`)},
	{"+", "plus", regexp.MustCompile(`([\pL\pN])\+\B`)},
	{"#", "sharp", regexp.MustCompile(`\b(\pL)#\B`)},
	{"#", "number", regexp.MustCompile(`(\pL) #\B`)},
	{"%", "percent", regexp.MustCompile(`(\pN) ?%`)},
}

// wordsOf gives a text's words as they are compared. One of signs alone is its own word.
func wordsOf(text string) []string {
	plain := spoken.Plain(withSignsSaid(text))
	if strings.ContainsFunc(plain, unicode.IsDigit) { // one that was part of a word, as in "MP3", now stands alone
		plain = spoken.Plain(plain)
	}
	var words []string
	for word := range strings.FieldsSeq(plain) {
		words = append(words, strings.Fields(cmp.Or(wording.Contractions[word], word))...)
	}
	if words == nil {
		return strings.Fields(text)
	}
	return words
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

// WordsInName counts those after any "the" or "my".
func WordsInName(said string) int {
	tokens := tokensOf(said)
	return len(tokens) - wording.Before.Leading(tokens)
}
