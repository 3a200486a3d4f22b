package reflex

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"jarvis/act"
	"jarvis/internal/ability"
	_ "jarvis/internal/ability/builtin" // the commands are theirs
	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
)

// definition is a built-in command, with its wordings in each language.
type definition struct {
	ability.Definition // as its first language has it
	wordings           []lang.Data[ability.Definition]
}

// definitions are in the order in which they are tried.
var definitions = sync.OnceValue(func() (all []definition) {
	for _, file := range ability.AllCommands() {
		for _, d := range file.Content.Command {
			d.ID = cmp.Or(d.ID, d.Intent)
			i := slices.IndexFunc(all, func(other definition) bool { return other.ID == d.ID })
			if i < 0 {
				i, all = len(all), append(all, definition{Definition: d})
			}
			all[i].wordings = append(all[i].wordings, lang.Data[ability.Definition]{Language: file.Language, Content: d})
		}
	}
	return all
})

func traitsOf(intent string) ability.IntentTraits {
	for _, d := range definitions() {
		if d.Intent == intent {
			return d.IntentTraits
		}
	}
	return ability.IntentTraits{}
}

// sharedRules gives each rule the wordings of every language.
func sharedRules() map[string][]rule {
	rules := map[string][]rule{}
	for _, file := range ability.AllCommands() {
		for name, template := range file.Content.Rules {
			rules[name] = append(rules[name], rule{template: template, folded: file.Language.Folded})
		}
	}
	return rules
}

// examples are those of every language, each with the parameters that it must give.
func (d definition) examples() map[string]string {
	examples := map[string]string{}
	for _, w := range d.wordings {
		maps.Copy(examples, w.Content.Examples)
	}
	return examples
}

func (d definition) misses() (misses []string) {
	for _, w := range d.wordings {
		misses = append(misses, w.Content.Misses...)
	}
	return misses
}

func (d definition) command(slots []filled) Command {
	c := Command{Intent: d.Intent, Seen: d.Step}
	if d.Tool == "" {
		return c
	}
	params := map[string]json.RawMessage{}
	_ = json.Unmarshal([]byte(d.Params), &params) // most have none; the examples prove the others
	var later []string
	for _, slot := range slots {
		if strings.Contains(strings.Join(d.Then, ""), "$"+slot.name) {
			later = append(later, "$"+slot.name, string(slot.value))
		} else if slot.name != "_" {
			params[slot.name] = slot.value
		}
	}
	c.Calls = []act.Call{ability.Call(d.Tool, params)}
	for _, call := range d.Then {
		tool, params, _ := strings.Cut(call, " ")
		c.Calls = append(c.Calls, act.Call{Tool: tool, Params: json.RawMessage(strings.NewReplacer(later...).Replace(params))})
	}
	return c
}

// templateWords has the words of each intent's templates, in every language, by their sound.
var templateWords = sync.OnceValue(func() map[string]spoken.Set {
	words := map[string]spoken.Set{}
	for _, d := range definitions() {
		if words[d.Intent] == nil {
			words[d.Intent] = spoken.Set{}
		}
		for _, w := range d.wordings {
			for _, t := range spoken.Tokenise(placeholder.ReplaceAllString(spelledOut(strings.Join(w.Content.Say, " ")), " ")).Tokens {
				words[d.Intent][t.Folded] = true
			}
		}
	}
	return words
})

var ruleName = regexp.MustCompile(`<(\w+)>`)

// spelledOut puts each rule's wordings in place of its name.
func spelledOut(template string) string {
	return ruleName.ReplaceAllStringFunc(template, func(name string) string {
		var wordings []string
		for _, wording := range allRules()[strings.Trim(name, "<>")] {
			wordings = append(wordings, spelledOut(wording.template))
		}
		return "(" + strings.Join(wordings, "|") + ")"
	})
}

var allRules = sync.OnceValue(sharedRules)

// EnglishWords lists the words of the built-in English templates, with yes and no.
var EnglishWords = sync.OnceValue(func() (words []string) {
	for _, d := range definitions() {
		if d.wordings[0].Language == lang.English {
			words = append(words, act.WordsIn(strings.Join(d.Say, " "))...)
		}
	}
	return append(words, act.WordsIn(strings.Join(slices.Concat(YesNoOrStop...), " "))...)
})
