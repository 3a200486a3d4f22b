package writing

import (
	"strconv"
	"strings"
	"sync"
	"unicode"

	"jarvis/internal/base/lang"
)

type spellingWords struct {
	Capital, Small, Idle, Twice, Thrice set
	AllCapitals                         lang.List `toml:"all_capitals"`
	AsIn                                lang.List `toml:"as_in"`
	Signs, Letters                      map[string]string
}

var letterCalled = sync.OnceValue(func() map[string]string {
	called := map[string]string{}
	for letter, names := range wording.Spelling.Letters {
		for name := range strings.FieldsSeq(names) {
			called[name] = letter
		}
	}
	return called
})

// speller writes a spelling down.
type speller struct {
	text              string
	capital, capitals bool // the next letter is one; all are
	again             int  // how many more times the next is written
	afterWord         bool
	last              string // what was last written
}

// Spelt writes letters, the NATO alphabet, digits and signs as one word, in lower case unless "capital" is said. Any other
// word stays a word.
func Spelt(said string) string {
	said = strings.NewReplacer("x-ray", "xray", "X-ray", "xray", "X-Ray", "xray", "-", " ", ",", " ", ".", " ").Replace(said)
	var s speller
	for words := Words(said); len(words) > 0; {
		words = words[s.take(words):]
	}
	return s.text
}

func phraseAt(words []Word, phrases lang.List) int {
	for _, phrase := range phrases.Items {
		if n := len(Words(phrase)); n <= len(words) && Keys(words[:n]) == phrase {
			return n
		}
	}
	return 0
}

// take reads the next word or words, and says how many.
func (s *speller) take(words []Word) int {
	names, key := wording.Spelling, words[0].Key
	if n := phraseAt(words, names.AllCapitals); n > 0 {
		s.capitals = true
		return n
	}
	if n := phraseAt(words, names.AsIn); n > 0 && n < len(words) && len(words[n].Key) > 2 && strings.EqualFold(s.last, words[n].Key[:1]) {
		return n + 1
	}
	if digits, n := spokenDigits(words); n > 0 {
		s.write(digits)
		return n
	}
	switch {
	case key == "" || names.Idle.has(key):
	case names.Capital.has(key):
		s.capital = true
	case names.Small.has(key):
		s.capitals = false
	case names.Twice.has(key) && len(words) > 1 && words[1].Key == "you":
		s.write("w")
		return 2
	case names.Twice.has(key):
		s.again = 1
	case names.Thrice.has(key):
		s.again = 2
	case names.Signs[key] != "":
		s.write(names.Signs[key])
	case key == "oh" && s.last != "" && unicode.IsDigit(rune(s.last[0])):
		s.write("0")
	case letterCalled()[key] != "":
		s.write(letterCalled()[key])
	case isClump(words[0]):
		s.write(key)
	default:
		s.text, s.afterWord = strings.TrimSpace(s.text+" "+words[0].Bare()), true
	}
	return 1
}

// isClump reports whether a word is letters that the recogniser has run together: "IT DKM".
func isClump(w Word) bool {
	return len(w.Key) <= 2 || w.Text[1:] != strings.ToLower(w.Text[1:]) || !strings.ContainsAny(w.Key, "aeiouy")
}

// spokenDigits reads a number as people say one in a code: "four fifty one" is 4 and 51.
func spokenDigits(words []Word) (string, int) {
	if words[0].Key != "" && strings.Trim(words[0].Key, "0123456789") == "" {
		return words[0].Key, 1
	}
	if next := keyAt(words, 1); next == "hundred" || next == "thousand" {
		if value, n := leadingNumber(words); n > 0 {
			return strconv.Itoa(int(value)), n
		}
	}
	value, n := upTo99(words)
	return strconv.Itoa(value), n
}

func (s *speller) write(characters string) {
	switch {
	case s.capitals:
		characters = strings.ToUpper(characters)
	case s.capital:
		characters = Capitalised(characters)
	}
	if s.afterWord {
		s.text += " "
	}
	s.text += strings.Repeat(characters[:1], s.again) + characters
	s.last, s.capital, s.again, s.afterWord = characters[len(characters)-1:], false, 0, false
}

// IsSpelling reports whether most of some words are letters or digits, as "it out for me" is not.
func IsSpelling(said string) bool {
	words := len(strings.Fields(Spelt(said)))
	return words == 1 || 3*words <= len(strings.Fields(said))
}
