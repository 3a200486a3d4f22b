// Package dictation turns the pieces of a dictation into the text that is typed.
package dictation

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
)

var wording = lang.Merge[struct {
	Breaks      map[string]string // what is typed for each
	Determiners lang.List
}]("dictation")

// Writer collects one dictation.
type Writer struct {
	replacements map[string]string // by the words that are said, joined with spaces
	phrases      [][]string        // the longest first
	text         string
}

// New returns a writer that types each replacement's value in place of its key.
func New(replacements map[string]string) *Writer {
	w := &Writer{replacements: maps.Clone(wording.Breaks)}
	for said, typed := range replacements {
		if key := spoken.Joined(spoken.Tokenise(said).Tokens); key != "" {
			w.replacements[key] = typed
		}
	}
	for said := range w.replacements {
		w.phrases = append(w.phrases, strings.Fields(said))
	}
	slices.SortFunc(w.phrases, func(a, b []string) int { return cmp.Compare(len(b), len(a)) })
	return w
}

// Text is all that has been written.
func (w *Writer) Text() string { return w.text }

// Add takes the next piece, and returns what there is to type for it.
func (w *Writer) Add(piece string) string {
	out := w.replace(piece)
	beginsLine := w.text == "" || strings.HasSuffix(w.text, "\n")
	if out != "" && !beginsLine && !closes(out) {
		out = " " + out
	}
	w.text += out
	return out
}

func (w *Writer) replace(piece string) string {
	tokens := spoken.Tokenise(piece).Tokens
	out, done := "", 0
	for i := 0; i < len(tokens); i++ {
		length, typed := w.replacementAt(tokens, i)
		if length == 0 {
			continue
		}
		before := out + piece[done:tokens[i].Start]
		i += length - 1
		after := piece[tokens[i].End:]
		if closes(typed) {
			before, after = trimAround(before, typed, after)
		}
		out, done = before+typed, len(piece)-len(after)
	}
	return out + piece[done:]
}

// trimAround drops the recogniser's own marks from both sides of a spoken mark or break.
func trimAround(before, typed, after string) (string, string) {
	before = strings.TrimRight(before, " ")
	if !strings.HasPrefix(typed, "\n") {
		before = strings.TrimRight(before, ",.")
	}
	after = strings.TrimLeft(after, ",.;:!")
	if strings.HasSuffix(typed, "\n") {
		after = strings.TrimLeft(after, " ")
	}
	return before, after
}

// closes reports whether a text follows the word before it with no space.
func closes(text string) bool {
	fields := strings.Fields(text)
	return strings.HasPrefix(text, "\n") || (len(fields) > 0 && strings.Trim(fields[0], ",.;:!?") == "")
}

func (w *Writer) replacementAt(tokens []spoken.Token, i int) (length int, typed string) {
	for _, phrase := range w.phrases {
		said := strings.Join(phrase, " ")
		if len(phrase) > len(tokens)-i || spoken.Joined(tokens[i:i+len(phrase)]) != said {
			continue
		}
		_, isBreak := wording.Breaks[said]
		if !isBreak || !followsDeterminer(tokens, i) {
			return len(phrase), w.replacements[said]
		}
	}
	return 0, ""
}

// followsDeterminer is false if punctuation parts the two.
func followsDeterminer(tokens []spoken.Token, i int) bool {
	return i > 0 && slices.Contains(wording.Determiners.Items, tokens[i-1].Word) && tokens[i].Start-tokens[i-1].End <= 1
}
