package reflex

import (
	"slices"
	"strings"

	"jarvis/act"
	"jarvis/internal/ability/slot"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
)

// Choosing takes the answer to a call's question of which thing is meant: its place, words that only it has, or "both".
func Choosing(request string, call act.Call, choices []act.Choice) Command {
	answer := func(text string) (Command, bool) {
		said := slices.DeleteFunc(strings.Fields(spoken.Plain(spoken.WithoutPossessives(text))), wording.Choice.Around.Has)
		if yes, isAnswer := YesOrNo(text); (isAnswer && !yes) || (len(said) == 1 && wording.Choice.Neither.Has(said[0])) {
			return Command{Intent: Cancel}, true
		}
		command := Command{Intent: Clarify, Words: request}
		for _, choice := range chosen(choices, said) {
			call.Pick = choice.Pick
			command.Calls = append(command.Calls, call)
		}
		return command, len(command.Calls) > 0
	}
	return Command{Intent: Clarify, Answer: answer}
}

func chosen(choices []act.Choice, said []string) []act.Choice {
	words := wording.Choice
	if i := slices.IndexFunc(said, words.One.Has); i >= 0 && len(said) > 1 { // the first is a pronoun: "the one at one"
		said = slices.Delete(said, i, i+1)
	}
	said = slices.DeleteFunc(said, words.Pointing.Has)
	if len(said) == 1 {
		place := slices.IndexFunc([]slot.Words{words.First, words.Second, words.Third}, func(w slot.Words) bool { return w.Has(said[0]) })
		switch {
		case words.Both.Has(said[0]):
			return choices
		case words.Last.Has(said[0]):
			return choices[len(choices)-1:]
		case place >= 0 && place < len(choices):
			return choices[place : place+1]
		}
	}
	fitting := slices.DeleteFunc(slices.Clone(choices), func(c act.Choice) bool { return !isNamedBy(c, said) })
	if len(said) == 0 || len(fitting) != 1 {
		return nil
	}
	return fitting
}

func isNamedBy(choice act.Choice, said []string) bool {
	var own []string
	for _, l := range lang.All() {
		own = append(own, strings.Fields(spoken.Plain(spoken.WithoutPossessives(choice.Name.In(l))))...)
	}
	return !slices.ContainsFunc(said, func(word string) bool { return !slices.Contains(own, word) })
}
