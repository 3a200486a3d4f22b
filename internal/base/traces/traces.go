// Package traces finds and blanks what other texts tell of something that has been forgotten.
package traces

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Words are those that say what a text is about, in the form that Split gives.
type Words []string

var wordPattern = regexp.MustCompile(`[\pL\pN\pM]+`)

// Split returns the words of a text, in lower case and with their accents composed.
func Split(text string) []string { return wordPattern.FindAllString(plain(text), -1) }

func plain(text string) string { return norm.NFC.String(strings.ToLower(text)) }

// isFormOf lets a word have an ending, as "cats" and "parked" do.
func isFormOf(word, stem string) bool {
	const shortest, longestEnding = 3, 3
	if len(word) < len(stem) {
		word, stem = stem, word
	}
	return word == stem || (len(stem) >= shortest && len(word)-len(stem) <= longestEnding && strings.HasPrefix(word, stem))
}

// count gives how many of the words a text holds.
func (w Words) count(text string) (n int) {
	text = plain(text)
	// Most texts are ruled out before they are split.
	if !slices.ContainsFunc(w, func(word string) bool { return strings.Contains(text, word[:min(3, len(word))]) }) {
		return 0
	}
	held := Split(text)
	for _, word := range w {
		if slices.ContainsFunc(held, func(other string) bool { return isFormOf(other, word) }) {
			n++
		}
	}
	return n
}

// AnyIn reports whether a text holds one of the words.
func (w Words) AnyIn(text string) bool { return w.count(text) > 0 }

// AreToldIn reports whether a text holds two of the words, or the only one. A single word of several is chance.
func (w Words) AreToldIn(text string) bool { return len(w) > 0 && w.count(text) >= min(2, len(w)) }

// Telling returns those that may give something away by themselves: a long word, or a number of some length.
func (w Words) Telling() Words {
	return slices.DeleteFunc(slices.Clone(w), func(word string) bool {
		length := utf8.RuneCountInString(word)
		return length < 7 && (length < 3 || !strings.ContainsFunc(word, unicode.IsDigit))
	})
}

// Blank puts an ellipsis in the place of each of the words.
func (w Words) Blank(text string) string {
	return wordPattern.ReplaceAllStringFunc(text, func(word string) string {
		if w.AnyIn(word) {
			return "…"
		}
		return word
	})
}

// TextOf returns the names and values in some JSON, without their escapes.
func TextOf(data json.RawMessage) string {
	var texts []string
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		switch value := token.(type) {
		case string:
			texts = append(texts, value)
		case json.Number:
			texts = append(texts, value.String())
		}
	}
	return strings.Join(texts, " ")
}
