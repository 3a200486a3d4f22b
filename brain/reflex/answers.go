package reflex

import (
	"slices"

	"jarvis/internal/ability/slot"
	"jarvis/internal/base/heard"
	"jarvis/internal/base/spoken"
)

// YesNoOrStop are the likely answers to a question that takes a yes.
var YesNoOrStop = []heard.Answer{{"Yes", "yeah"}, {"No"}, {"Stop"}}

// IsStop reports whether the text is a plain order to stop.
func IsStop(text string) bool { return slot.IsStop(text) }

// SaysStop reports whether a text holds a word that could be heard as an order to stop.
func SaysStop(text string) bool {
	return slices.ContainsFunc(spoken.Tokenise(text).Tokens, func(t spoken.Token) bool { return IsStop(t.Word) || IsPause(t.Word) })
}

// YesOrNo reads the answer to a question. Anything but a plain yes or no is no answer.
func YesOrNo(text string) (yes, isAnswer bool) { return slot.YesOrNo(text) }

// IsPause reports whether the text is a plain order to pause a reading.
func IsPause(text string) bool { return slot.IsPause(text) }
