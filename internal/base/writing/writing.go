// Package writing turns spoken words into what people write: marks, amounts, addresses and spelt letters, with the space and
// the capital that fit the text around them.
package writing

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
)

// set is a list of words with spaces between.
type set struct{ spoken.Set }

func (s *set) UnmarshalText(text []byte) error {
	if s.Set == nil {
		s.Set = spoken.Set{}
	}
	for word := range strings.FieldsSeq(string(text)) {
		s.Set[word] = true
	}
	return nil
}

func (s set) has(word string) bool { return s.Set[word] }

// The keys are explained in the English writing.toml.
var wording = lang.Merge[struct {
	Determiners, Pronouns, Doubtful, Common set
	OfAPeriod                               set `toml:"of_a_period"`
	Marks                                   map[string]string
	Amounts                                 amountWords
	Addresses                               addressWords
	Spelling                                spellingWords
}]("writing")

// Word is one as a recogniser writes it, with the marks around it.
type Word struct {
	Text string
	Key  string // its letters and digits, in lower case
}

// Words parts a text at its spaces.
func Words(text string) (words []Word) {
	for field := range strings.FieldsSeq(text) {
		words = append(words, Word{Text: field, Key: keyOf(field)})
	}
	return words
}

func isOfAWord(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) }

func keyOf(text string) string {
	return strings.Map(func(r rune) rune {
		if isOfAWord(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// Join puts words together again.
func Join(words []Word) string {
	texts := make([]string, len(words))
	for i, w := range words {
		texts[i] = w.Text
	}
	return strings.Join(texts, " ")
}

// Keys joins the words' keys.
func Keys(words []Word) string {
	keys := make([]string, len(words))
	for i, w := range words {
		keys[i] = w.Key
	}
	return strings.Join(keys, " ")
}

// closers are the marks that a recogniser puts after a word.
const closers = ",.;:!?"

// Bare is the word without the marks after it, and Closing is those.
func (w Word) Bare() string { return strings.TrimRight(w.Text, closers) }

// Closing gives the marks after it.
func (w Word) Closing() string { return w.Text[len(w.Bare()):] }

// IsCapitalised reports whether it begins with a capital.
func (w Word) IsCapitalised() bool {
	first, _ := utf8.DecodeRuneInString(w.Text)
	return unicode.IsUpper(first)
}

// EndsSentence reports whether its mark does.
func (w Word) EndsSentence() bool { return strings.ContainsAny(w.Closing(), ".!?") }

// isOneRun reports whether no mark stands between the words.
func isOneRun(words []Word) bool {
	return len(words) > 0 && !slices.ContainsFunc(words[:len(words)-1], func(w Word) bool { return w.Closing() != "" })
}

// Capitalised gives a text's first letter as a capital.
func Capitalised(text string) string {
	i := strings.IndexFunc(text, func(r rune) bool { return !unicode.IsSpace(r) && !strings.ContainsRune(`(“"`, r) })
	if i < 0 {
		return text
	}
	first, size := utf8.DecodeRuneInString(text[i:])
	word := strings.Fields(text[i:])[0]
	if strings.ContainsAny(strings.TrimRight(word, closers), "@./") || word[size:] != strings.ToLower(word[size:]) {
		return text // an address, or a name such as iPhone
	}
	return text[:i] + string(unicode.ToUpper(first)) + text[i+size:]
}

// Continuing takes the capital from a first word that has it only for being first.
func Continuing(text string) string {
	word, _, _ := strings.Cut(text, " ")
	stem, _, _ := strings.Cut(strings.ReplaceAll(word, "’", "'"), "'")
	key := keyOf(stem)
	if wording.Common.has(key) && word[0] < utf8.RuneSelf && word[1:] == strings.ToLower(word[1:]) {
		return strings.ToLower(text[:1]) + text[1:]
	}
	return text
}
