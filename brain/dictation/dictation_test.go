package dictation

import (
	"strings"
	"testing"
)

func TestPiecesBecomeText(t *testing.T) {
	t.Parallel()
	for pieces, want := range map[string]string{
		"One.|Two.":                             "One. Two.",
		"Dear Sam, new line, how are you?":      "Dear Sam,\nHow are you?",
		"The end.|New paragraph.|Next.":         "The end.\n\nNext.",
		"We sell a new line of shoes.":          "We sell a new line of shoes.",
		"Pehli baat nayi line ek nayi line":     "Pehli baat\nEk nayi line",
		"I like that. New line. Good.":          "I like that.\nGood.",
		"Write to My Address, please.":          "Write to 12 Park Street, please.",
		"Is it done, question mark. Good|my ad": "Is it done? Good my ad",
		"Fine smiley|café नमस्ते":               "Fine :-) café नमस्ते",
	} {
		w, typed := New(map[string]string{"my address": "12 Park Street", "Question mark": "?", "smiley": ":-)", "!": "never"}), ""
		for piece := range strings.SplitSeq(pieces, "|") {
			typed += w.Add(piece)
		}
		if typed != want || w.Text() != want {
			t.Errorf("%q was typed as %q", pieces, typed)
		}
	}
}
