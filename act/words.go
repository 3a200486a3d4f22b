package act

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"jarvis/internal/base/lang"
)

// Sentence gives a message a capital and a full stop.
func Sentence(text string) string { return lang.Sentence(lang.Text(text)).In(lang.English) }

// List joins items as in English speech: "a, b and c".
func List(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " " + conjunction + " " + items[len(items)-1]
}

// Some lists the first few items in English, and counts the rest.
func Some(items []string, most int) string {
	return lang.Some(lang.Texts(items), most).In(lang.English)
}

// Count is a number with its English noun: "1 minute", "2 minutes".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// WordsIn returns a text's words in lower case, without its punctuation.
func WordsIn(text string) []string {
	between := func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) }
	return strings.FieldsFunc(norm.NFC.String(strings.ToLower(text)), between)
}
