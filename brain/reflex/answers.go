package reflex

import (
	"slices"
	"strings"

	"jarvis/internal/base/heard"
	"jarvis/internal/base/spoken"
)

// YesNoOrStop are the likely answers to a question that takes a yes.
var YesNoOrStop = []heard.Answer{{"Yes", "yeah"}, {"No"}, {"Stop"}}

// only reports whether the text is made of these words and fillers alone, with at least one of the words.
func only(text, words string) bool {
	const fillers = "please ji hai it do go just now thanks thank you that karo kar jao jarvis"
	found := false
	for _, t := range spoken.Tokenise(text).Tokens {
		is := func(word string) bool { return spoken.Fold(word) == t.Folded }
		if slices.ContainsFunc(strings.Fields(words), is) {
			found = true
		} else if !slices.ContainsFunc(strings.Fields(fillers), is) {
			return false
		}
	}
	return found
}

// IsStop reports whether the text is a plain order to stop.
func IsStop(text string) bool { return only(text, "stop cancel ruko ruk bas chup") }

// SaysStop reports whether a text holds a word that could be heard as an order to stop.
func SaysStop(text string) bool {
	return slices.ContainsFunc(spoken.Tokenise(text).Tokens, func(t spoken.Token) bool { return IsStop(t.Word) })
}

// YesOrNo reads the answer to a question. Anything but a plain yes or no is no answer.
func YesOrNo(text string) (yes, isAnswer bool) {
	if only(text, "yes yeah yep yup sure ok okay ahead approve confirm haan haa hanji theek bilkul") && !strings.Contains(text, "?") {
		return true, true
	}
	return false, only(text, "no nope nah dont not deny nahi nahin na mat")
}
