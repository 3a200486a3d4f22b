package reflex

import (
	"regexp"
	"strings"
)

// token is a word or a number, with its place in the text. Punctuation makes no token.
type token struct {
	word       string // in lower case, without apostrophes
	folded     string // the word with the spellings of Roman Hindi made one
	start, end int
}

// sentence is a text with its tokens.
type sentence struct {
	text   string
	tokens []token
}

var tokenPattern = regexp.MustCompile(`\d+(?:[.,:]\d+)*|[\p{L}\p{M}]+(?:['’]\p{L}+)*`)

func tokenise(text string) sentence {
	s := sentence{text: text}
	for _, at := range tokenPattern.FindAllStringIndex(text, -1) {
		word := apostrophes.Replace(strings.ToLower(text[at[0]:at[1]]))
		s.tokens = append(s.tokens, token{word, fold(word), at[0], at[1]})
	}
	return s
}

var (
	apostrophes = strings.NewReplacer("'", "", "’", "")
	sounds      = strings.NewReplacer("ee", "i", "oo", "u", "w", "v", "z", "j", "ph", "f", "q", "k", "chh", "c", "ch", "c",
		"dh", "d", "th", "t", "bh", "b", "kh", "k", "gh", "g", "jh", "j", "sh", "s", "ey", "e", "ai", "e", "ei", "e", "ay", "a")
)

// fold gives the many Roman spellings of a Hindi word one form: "awaaz", "aavaj" and "awaz" are all "avaj".
func fold(word string) string {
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

// between returns the text from the end of token from-1 to the start of token to, without the punctuation that only
// parts it from its neighbours. So it keeps symbols that no token has, such as the "~/" of a path.
func (s sentence) between(from, to int) string {
	start, end := 0, len(s.text)
	if from > 0 {
		start = s.tokens[from-1].end
	}
	if to < len(s.tokens) {
		end = s.tokens[to].start
	}
	text := s.text[start:end]
	if mark, rest, _ := strings.Cut(text, " "); strings.Trim(mark, ",:;.!?") == "" {
		text = rest
	}
	if to < len(s.tokens) {
		text = strings.TrimRight(text, ", ")
	}
	return strings.TrimSpace(text)
}
