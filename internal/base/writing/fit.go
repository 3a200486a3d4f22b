package writing

import (
	"strings"
	"unicode"
)

// Field is where text is about to be written.
type Field struct {
	// Text is the part of it around the caret, which begins at Start. From and To are the selection within it, or both the caret.
	Text            []rune
	Start, From, To int
	IsRead          bool // its Text is known
	HasCaret        bool // and so are From and To, which are otherwise at its end
	OneLine         bool
	Terminal        bool
}

// After is a field of which only the text before the caret is known.
func (f Field) After(before string) Field {
	f.Text = []rune(before)
	f.From, f.To = len(f.Text), len(f.Text)
	return f
}

// Before is the text before the selection.
func (f Field) Before() string { return string(f.Text[:f.From]) }

// Selected is the selection.
func (f Field) Selected() string { return string(f.Text[f.From:f.To]) }

// Fit gives a text the spaces, the capital and the closing full stop that its place calls for.
func (f Field) Fit(t Text) string {
	text, before := t.Words, f.Before()
	if text == "" {
		return ""
	}
	restOfLine, _, _ := strings.Cut(string(f.Text[f.To:]), "\n")
	isWithin := strings.TrimSpace(restOfLine) != "" && !Words(restOfLine)[0].IsCapitalised()
	isAlone := f.Terminal || (f.OneLine && !strings.Contains(text, ". "))
	if (isAlone || isWithin) && !t.EndsExactly && !strings.HasSuffix(text, "..") {
		text = strings.TrimSuffix(text, ".")
	}
	switch {
	case t.OpensExactly:
	case f.Terminal:
		text = lowerFirst(text)
	case isAtSentenceStart(before) && !f.OneLine:
		text = Capitalised(text)
	case f.From < f.To && !Words(f.Selected() + " x")[0].IsCapitalised():
		text = lowerFirst(text)
	case !isAtSentenceStart(before):
		text = Continuing(text)
	}
	return f.Spaced(text)
}

// Spaced sets a text off from the words around it.
func (f Field) Spaced(text string) string {
	if takesSpace(f.Before()) && !isClosing(text) && !strings.HasPrefix(text, " ") && f.From == f.To {
		text = " " + text
	}
	if f.To < len(f.Text) && isOfAWord(f.Text[f.To]) && takesSpace(text) && f.From == f.To {
		text += " "
	}
	return text
}

// Following is Spaced, with a capital after the end of a sentence.
func (f Field) Following(text string) string {
	if before := strings.TrimSpace(f.Before()); before != "" && isAtSentenceStart(before) && !f.Terminal {
		text = Capitalised(text)
	}
	return f.Spaced(text)
}

// lowerFirst leaves "I", and a word that has further capitals.
func lowerFirst(text string) string {
	runes := []rune(text)
	if len(runes) > 1 && unicode.IsLower(runes[1]) {
		runes[0] = unicode.ToLower(runes[0])
	}
	return string(runes)
}
