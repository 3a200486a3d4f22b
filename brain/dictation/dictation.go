// Package dictation turns the pieces of a dictation into the text that is typed.
package dictation

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"jarvis/internal/base/spoken"
)

var breaks = map[string]string{"new line": "\n", "newline": "\n", "new paragraph": "\n\n", "nayi line": "\n", "naya paragraph": "\n\n"}

// determiners show that "new line" is meant as words: "a new line of shoes".
var determiners = strings.Fields("a an the our their this that my your his her its another each every ek")

// Writer collects one dictation.
type Writer struct {
	replacements map[string]string // by the words that are said, joined with spaces
	phrases      [][]string        // the longest first
	text         string
}

// New returns a writer that types each replacement's value in place of its key.
func New(replacements map[string]string) *Writer {
	w := &Writer{replacements: maps.Clone(breaks)}
	for said, typed := range replacements {
		if words := spoken.Joined(spoken.Tokenise(said).Tokens); words != "" {
			w.replacements[words] = typed
		}
	}
	for words := range w.replacements {
		w.phrases = append(w.phrases, strings.Fields(words))
	}
	slices.SortFunc(w.phrases, func(a, b []string) int { return cmp.Compare(len(b), len(a)) })
	return w
}

// Text is all that has been written.
func (w *Writer) Text() string { return w.text }

// Add takes the next piece, and returns what there is to type for it.
func (w *Writer) Add(piece string) string {
	before, tokens, done := len(w.text), spoken.Tokenise(piece).Tokens, 0
	var out string
	for i := 0; i < len(tokens); i++ {
		n, typed := w.replacementAt(tokens, i)
		if n == 0 {
			continue
		}
		out += piece[done:tokens[i].Start]
		i += n - 1
		if done = tokens[i].End; closes(typed) { // whisper's own marks around such a phrase are not wanted
			if out = strings.TrimRight(out, " "); typed[0] != '\n' {
				out = strings.TrimRight(out, ",.")
			}
			if done = len(piece) - len(strings.TrimLeft(piece[done:], ",.;:!")); strings.HasSuffix(typed, "\n") {
				done = len(piece) - len(strings.TrimLeft(piece[done:], " "))
			}
		}
		out += typed
	}
	if out += piece[done:]; out != "" && w.text != "" && !strings.HasSuffix(w.text, "\n") && !closes(out) {
		out = " " + out
	}
	w.text += out
	return w.text[before:]
}

// closes reports whether a text follows the word before it with no space.
func closes(text string) bool {
	return strings.HasPrefix(text, "\n") || (text != "" && strings.Trim(strings.Fields(text + " x")[0], ",.;:!?") == "")
}

func (w *Writer) replacementAt(tokens []spoken.Token, i int) (length int, typed string) {
	for _, phrase := range w.phrases {
		words := strings.Join(phrase, " ")
		if len(phrase) > len(tokens)-i || spoken.Joined(tokens[i:i+len(phrase)]) != words {
			continue
		}
		if breaks[words] == "" || i == 0 || !slices.Contains(determiners, tokens[i-1].Word) || tokens[i].Start-tokens[i-1].End > 1 {
			return len(phrase), w.replacements[words]
		}
	}
	return 0, ""
}
