package spoken

import (
	"maps"
	"strings"
)

// Set is a set of words.
type Set map[string]bool

// Words makes a set of the words in a list.
func Words(list string) Set {
	set := Set{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

// Index returns the place of the first token that is in the set, or -1.
func (s Set) Index(tokens []Token) int {
	for i, t := range tokens {
		if s[t.Word] {
			return i
		}
	}
	return -1
}

// In reports whether any of the tokens is in the set.
func (s Set) In(tokens []Token) bool { return s.Index(tokens) >= 0 }

// Leading counts the tokens at the start that are in the set.
func (s Set) Leading(tokens []Token) (n int) {
	for n < len(tokens) && s[tokens[n].Word] {
		n++
	}
	return n
}

// word is the word at a place, or empty if there is none.
func word(tokens []Token, i int) string {
	if i < 0 || i >= len(tokens) {
		return ""
	}
	return tokens[i].Word
}

// skip returns the place after i if the token there is in the set, and i if not.
func (s Set) skip(tokens []Token, i int) int {
	if s[word(tokens, i)] {
		return i + 1
	}
	return i
}

func union(sets ...Set) Set {
	all := Set{}
	for _, set := range sets {
		maps.Copy(all, set)
	}
	return all
}
