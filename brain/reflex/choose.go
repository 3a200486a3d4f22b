package reflex

import (
	"encoding/json"
	"slices"
	"strings"

	"jarvis/act"
	"jarvis/internal/ability"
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
			picked := call
			picked.Pick = choice.Pick
			command.Calls = append(command.Calls, picked)
		}
		return command, len(command.Calls) > 0
	}
	return Command{Intent: Clarify, Answer: answer}
}

// Then has the answer to a question followed by the calls that the question has held up.
func Then(question Command, rest []act.Call, seen bool) Command {
	if answer := question.Answer; answer != nil {
		question.Answer = func(text string) (Command, bool) {
			command, fills := answer(text)
			if len(command.Calls) > 0 {
				command.Calls, command.Seen = slices.Concat(command.Calls, rest), seen
			}
			return command, fills
		}
	}
	return question
}

// Naming takes the answer to a call's question for a name that it lacks.
func Naming(request string, call act.Call, param string) Command {
	answer := func(text string) (Command, bool) {
		s := spoken.Tokenise(text)
		from := wording.Choice.Around.Leading(s.Tokens)
		from += wording.Choice.Pointing.Leading(s.Tokens[from:])
		to := len(s.Tokens)
		for to > from && (wording.Choice.Around.Has(s.Tokens[to-1].Word) || wording.Choice.Pointing.Has(s.Tokens[to-1].Word)) {
			to--
		}
		kind := slot.Kinds["name"]
		if _, isAnswer := YesOrNo(text); isAnswer || from == to || to-from > kind.Longest {
			return Command{}, false
		}
		if _, isName := kind.Read(s, from, to); !isName {
			return Command{}, false
		}
		params := slotValues{}
		_ = json.Unmarshal(call.Params, &params) // the gate has read them
		params[param] = slot.JSON(strings.TrimRight(s.Between(from, to), ".!? "))
		c := ability.Calling(Clarify, call.Tool, params)
		c.Words = request + " " + text
		return c, true
	}
	return Command{Intent: Clarify, Answer: answer, Yields: true}
}

func chosen(choices []act.Choice, said []string) []act.Choice {
	words := wording.Choice
	if i := slices.IndexFunc(choices, func(c act.Choice) bool { return spoken.Plain(c.Name.In(nil)) == strings.Join(said, " ") }); i >= 0 {
		if len(said) > 1 && words.One.Has(said[len(said)-1]) { // "twenty one" has no pronoun
			return choices[i : i+1]
		}
	}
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
	if len(fitting) > 1 { // "Steam" is all of one name, and a part of "Steam Link"
		fitting = slices.DeleteFunc(fitting, func(c act.Choice) bool { return spoken.Plain(c.Name.In(nil)) != strings.Join(said, " ") })
	}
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
