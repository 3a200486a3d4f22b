// Package dictation turns the pieces of a dictation into text, and corrects that text as it is told to.
package dictation

import (
	"jarvis/brain/dictation/slips"
	"jarvis/internal/base/writing"
)

// StyleOf gives the style that the settings ask for.
func StyleOf(replacements map[string]string, tidy bool) writing.Style {
	style := writing.Style{Replace: replacements}
	if tidy {
		style.Tidy = func(words []writing.Word) []writing.Word { return slips.Shipped().Tidy(words) }
	}
	return style
}

// written takes a piece that begins with "spell" for letters.
func written(style writing.Style, piece string) writing.Text {
	if o := orderIn(piece); o.kind == spell && writing.IsSpelling(o.first) {
		return writing.Text{Words: writing.Spelt(o.first), OpensExactly: true, EndsExactly: true}
	}
	return style.Written(piece)
}

// Writer collects one dictation, as it would be in an empty document.
type Writer struct {
	Style writing.Style
	text  string
}

// New returns a writer that types each replacement's value in place of its key.
func New(replacements map[string]string) *Writer { return &Writer{Style: StyleOf(replacements, false)} }

// Text is all that has been written.
func (w *Writer) Text() string { return w.text }

// Add takes the next piece, and returns what there is to type for it.
func (w *Writer) Add(piece string) string {
	out := writing.Field{}.After(w.text).Fit(written(w.Style, piece))
	w.text += out
	return out
}
