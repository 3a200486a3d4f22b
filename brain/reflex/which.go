package reflex

import (
	"slices"
	"strings"

	"jarvis/internal/ability"
	"jarvis/internal/ability/slot"
	"jarvis/internal/base/heard"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
)

// Clarify is the intent of a question about what was said.
const Clarify = "clarify"

// ifSaid asks whether a reading is right, and does it after a yes.
func (v Verdict) ifSaid(reading Verdict) Verdict {
	answer := func(text string) (Command, bool) {
		yes, isAnswer := YesOrNo(text)
		if yes {
			return reading.Command, true
		}
		return Command{Intent: Cancel}, isAnswer
	}
	c := ability.Asking(Clarify, replies.Ask("did_you_say").Text("words", strings.TrimRight(reading.Text, ".?!")), answer)
	c.Expected = YesNoOrStop
	return Verdict{Text: v.Text, Command: c, Understood: true}
}

// option is one of two readings, with the words by which it differs from the other.
type option struct {
	command Command
	words   []string
	places  slot.Words // how it is named by its place in the question
}

// or asks which of two readings is right: "Fifteen minutes, or fifty?"
func (v Verdict) or(other Verdict) Verdict {
	mine, theirs, after := difference(strings.Fields(spoken.Plain(v.Text)), strings.Fields(spoken.Plain(other.Text)))
	options := []option{
		{command: v.Command, words: mine, places: wording.Choice.First},
		{command: other.Command, words: theirs, places: wording.Choice.Second},
	}
	unit := after[:min(1, len(after))]
	question := replies.Ask("which").Text("first", strings.Join(slices.Concat(mine, unit), " ")).Text("second", strings.Join(theirs, " "))
	c := ability.Asking(Clarify, lang.Sentence(question), func(text string) (Command, bool) { return pick(options, after, text) })
	for _, o := range options {
		answer := heard.Answer(spoken.Spellings(strings.Join(o.words, " ")))
		for _, spelling := range answer[:len(answer)*len(unit)] {
			answer = append(answer, spelling+" "+unit[0])
		}
		c.Expected = append(c.Expected, answer)
	}
	return Verdict{Text: v.Text, Command: c, Understood: true}
}

// difference returns what is left of two sentences without the words that both begin and end with, and those at the end.
// Each keeps at least one word.
func difference(a, b []string) (restOfA, restOfB, end []string) {
	for len(a) > 1 && len(b) > 1 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 1 && len(b) > 1 && a[len(a)-1] == b[len(b)-1] {
		end = slices.Insert(end, 0, a[len(a)-1])
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return a, b, end
}

// pick reads the answer: one option's own words, with or without those that follow them, or its place.
func pick(options []option, after []string, text string) (Command, bool) {
	said := strings.Fields(spoken.Plain(text))
	if len(said) == 1 && wording.Choice.Neither.Has(said[0]) {
		return Command{Intent: Cancel}, true
	}
	for _, o := range options {
		rest := slices.DeleteFunc(slices.Clone(said), func(word string) bool {
			return (wording.Choice.Around.Has(word) || slices.Contains(after, word)) && !slices.Contains(o.words, word)
		})
		isPlace := len(rest) == 1 || (len(rest) == 2 && wording.Choice.One.Has(rest[1]))
		if slices.Equal(rest, o.words) || (isPlace && o.places.Has(rest[0])) {
			return o.command, true
		}
	}
	return Command{}, false
}
