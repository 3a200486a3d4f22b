package slot

import (
	"strings"

	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
)

var answers = lang.Merge[struct{ Yes, No, Stop, Pause, Fillers, Padding Words }]("answers")

// only reports whether the text is made of these words and fillers alone, with at least one of the words.
func only(text string, words Words) bool {
	found := false
	for _, t := range spoken.Tokenise(text).Tokens {
		if words.Has(t.Word) {
			found = true
		} else if !answers.Fillers.Has(t.Word) {
			return false
		}
	}
	return found
}

// IsStop reports whether the text is a plain order to stop.
func IsStop(text string) bool { return only(text, answers.Stop) }

// IsPause reports whether the text is a plain order to pause.
func IsPause(text string) bool { return only(text, answers.Pause) }

// YesOrNo reads the answer to a question. Anything but a plain yes or no is no answer.
func YesOrNo(text string) (yes, isAnswer bool) {
	if only(text, answers.Yes) && !strings.Contains(text, "?") {
		return true, true
	}
	return false, only(text, answers.No)
}

// IsPadding reports whether these are all words that an answer may have around its value.
func IsPadding(tokens ...spoken.Token) bool { return answers.Padding.Leading(tokens) == len(tokens) }
