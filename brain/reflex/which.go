package reflex

import (
	"fmt"
	"slices"
	"strings"

	"jarvis/act"
	"jarvis/internal/base/heard"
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
	question := fmt.Sprintf("Did you say “%s”?", strings.TrimRight(reading.Text, ".?!"))
	return Verdict{v.Text, Command{Intent: Clarify, Ask: question, Answer: answer, Expected: YesNoOrStop}, true}
}

// option is one of two readings, with the words by which it differs from the other.
type option struct {
	command Command
	words   []string
	places  spoken.Set // how it is named by its place in the question
}

// or asks which of two readings is right: "Fifteen minutes, or fifty?"
func (v Verdict) or(other Verdict) Verdict {
	mine, theirs, after := difference(strings.Fields(spoken.Plain(v.Text)), strings.Fields(spoken.Plain(other.Text)))
	options := []option{{v.Command, mine, spoken.Words("first former pehla")}, {other.Command, theirs, spoken.Words("second latter last doosra")}}
	unit := after[:min(1, len(after))]
	question := fmt.Sprintf("%s, or %s?", strings.Join(slices.Concat(mine, unit), " "), strings.Join(theirs, " "))
	c := Command{Intent: Clarify, Ask: act.Sentence(question)}
	for _, o := range options {
		answer := heard.Answer(spoken.Spellings(strings.Join(o.words, " ")))
		for _, spelling := range answer[:len(answer)*len(unit)] {
			answer = append(answer, spelling+" "+unit[0])
		}
		c.Expected = append(c.Expected, answer)
	}
	c.Answer = func(text string) (Command, bool) { return pick(options, after, text) }
	return Verdict{v.Text, c, true}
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

// aroundAChoice are the words that may stand around the choice in an answer.
var aroundAChoice = spoken.Words("i said meant mean it was its the please no yes wala")

// pick reads the answer: one option's own words, with or without those that follow them, or its place.
func pick(options []option, after []string, text string) (Command, bool) {
	said := strings.Fields(spoken.Plain(text))
	if slices.Equal(said, []string{"neither"}) || slices.Equal(said, []string{"no"}) {
		return Command{Intent: Cancel}, true
	}
	for _, o := range options {
		rest := slices.DeleteFunc(slices.Clone(said), func(word string) bool {
			return (aroundAChoice[word] || slices.Contains(after, word)) && !slices.Contains(o.words, word)
		})
		place := strings.TrimSuffix(strings.Join(rest, " "), " one")
		if slices.Equal(rest, o.words) || o.places[place] {
			return o.command, true
		}
	}
	return Command{}, false
}
