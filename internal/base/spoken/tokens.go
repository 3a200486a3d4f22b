// Package spoken reads words, numbers, lengths of time and moments as people say them. It holds the grammar, and
// the words come from each language's numbers.toml, times.toml and joiners.toml in package lang.
package spoken

import (
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Token is a word or a number, with its place in the text. Punctuation makes no token.
type Token struct {
	Word       string // in lower case and Roman letters, without apostrophes
	Folded     string // the word with the spellings of Roman Hindi made one
	Mark       string // the punctuation just before it, such as the "/" of "3/4"
	Start, End int
}

// Sentence is a text with its tokens.
type Sentence struct {
	Text   string
	Tokens []Token
}

// Joined returns the tokens' words with a space between each two.
func Joined(tokens []Token) string {
	words := make([]string, len(tokens))
	for i, t := range tokens {
		words[i] = t.Word
	}
	return strings.Join(words, " ")
}

var tokenPattern = regexp.MustCompile(`[\d०-९]+(?:[.,:][\d०-९]+)*|[\p{L}\p{M}][\p{L}\p{M}\x{200c}\x{200d}]*(?:['’]\p{L}+)*`)

// Tokenise finds the tokens of a text.
func Tokenise(text string) Sentence {
	s := Sentence{Text: text}
	end := 0
	for _, at := range tokenPattern.FindAllStringIndex(text, -1) {
		word := inRoman(bare(text[at[0]:at[1]]))
		mark := strings.TrimSpace(text[end:at[0]])
		s.Tokens = append(s.Tokens, Token{Word: word, Folded: Fold(word), Mark: mark, Start: at[0], End: at[1]})
		end = at[1]
	}
	return s
}

var possessive = regexp.MustCompile(`(?i)(\pL)['’]s\b`)

// WithoutPossessives makes "Monday's" into "Monday", which as a token would be "Mondays".
func WithoutPossessives(text string) string { return possessive.ReplaceAllString(text, "$1") }

var apostrophes = strings.NewReplacer("'", "", "’", "")

// bare is a text in lower case, with its accents composed and without apostrophes.
func bare(text string) string { return apostrophes.Replace(norm.NFC.String(strings.ToLower(text))) }

// sounds has letters that are written for the same sound, each followed by the form that is kept.
var sounds = strings.NewReplacer(
	"ee", "i", "oo", "u", "ey", "e", "aai", "e", "ai", "e", "ei", "e", "ay", "a",
	"w", "v", "z", "j", "ph", "f", "q", "k",
	"chh", "c", "ch", "c", "dh", "d", "th", "t", "bh", "b", "kh", "k", "gh", "g", "jh", "j", "sh", "s",
)

// Fold gives the many Roman spellings of a Hindi word one form: "awaaz", "aavaj" and "awaz" are all "avaj".
func Fold(word string) string {
	if word == "" {
		return ""
	}
	if word[0] <= '9' {
		return word
	}
	var folded []rune
	for _, r := range sounds.Replace(word) {
		if len(folded) == 0 || folded[len(folded)-1] != r {
			folded = append(folded, r)
		}
	}
	return string(folded)
}

// Between returns the text from the end of token from-1 to the start of token to, without the punctuation that only
// parts it from its neighbours. So it keeps symbols that no token has, such as the "~/" of a path.
func (s Sentence) Between(from, to int) string {
	start, end := 0, len(s.Text)
	if from > 0 {
		start = s.Tokens[from-1].End
	}
	if to < len(s.Tokens) {
		end = s.Tokens[to].Start
	}
	text := s.Text[start:end]
	mark, rest, _ := strings.Cut(text, " ")
	if strings.Trim(mark, ",:;.!?") == "" {
		text = rest
	}
	if to < len(s.Tokens) {
		text = strings.TrimRight(text, ", ")
	}
	return strings.TrimSpace(text)
}
