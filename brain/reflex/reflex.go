// Package reflex recognises everyday commands in milliseconds, with no language model.
package reflex

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"jarvis/act"
)

//go:embed commands/*.toml
var commandFiles embed.FS

// Repeat is the intent that asks for the last reply again.
const Repeat = "repeat"

// Command is what a sentence asks for.
type Command struct {
	Intent string
	Calls  []act.Call
	// Ask is the question for a missing slot. Its answer, put after Resume, makes the whole command.
	Ask, Resume string
}

// definition is an entry of a file in commands/.
type definition struct {
	Intent      string
	Tool        string
	Params      string   // JSON, for the parameters that no slot gives
	Then        []string // further calls, each a tool and its JSON, in which $name stands for a slot
	Ask, Resume string
	English     []string
	Hinglish    []string
	Examples    map[string]string // each with the parameters that it must give
	Misses      []string          // sentences that must not be taken for any command

	pattern pattern
}

type commandFile struct {
	Rules   map[string]string
	Command []definition
}

// Reflex holds the compiled commands.
type Reflex struct{ definitions []definition }

// New compiles the commands, which are tried in the order of their files. A sentence may begin or end with the assistant's name.
func New(name string) (*Reflex, error) {
	r := &Reflex{}
	rules := map[string]string{"name": joined(tokenise(name).tokens)}
	files, _ := fs.Glob(commandFiles, "commands/*.toml") // the pattern is well formed
	for _, path := range files {
		var file commandFile
		data, _ := commandFiles.ReadFile(path)
		if err := toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(&file); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		maps.Copy(rules, file.Rules)
		r.definitions = append(r.definitions, file.Command...)
	}
	for i, d := range r.definitions {
		var options []pattern
		for language, templates := range [][]string{d.English, d.Hinglish} {
			if len(templates) == 0 {
				continue
			}
			p, err := compiler{rules: rules, hinglish: language == 1}.compile("<lead> (" + strings.Join(templates, "|") + ") <trail>")
			if err != nil {
				return nil, fmt.Errorf("%s: %w", d.Intent, err)
			}
			options = append(options, p)
		}
		r.definitions[i].pattern = anyOf(options...)
	}
	return r, nil
}

var joiner = regexp.MustCompile(`(?i)[,.]? (?:and then|and|then|aur phir|aur|phir),? `)

// maxJoins bounds the places at which a sentence is tried as two commands.
const maxJoins = 4

// Match returns the command in a sentence, if the whole sentence is one, or is two whole ones joined by "and" or "aur".
func (r *Reflex) Match(text string) (Command, bool) {
	whole, understood := r.one(text)
	if len(whole.Calls) > 1 {
		return whole, true
	}
	for _, at := range joiner.FindAllStringIndex(text, maxJoins) {
		if first, _ := r.one(text[:at[0]]); len(first.Calls) > 0 {
			if second, _ := r.one(text[at[1]:]); len(second.Calls) > 0 {
				return Command{Intent: first.Intent, Calls: slices.Concat(first.Calls, second.Calls)}, true
			}
		}
	}
	return whole, understood
}

func (r *Reflex) one(text string) (Command, bool) {
	s := tokenise(text)
	for _, d := range r.definitions {
		if slots, ok := d.pattern.whole(s); ok {
			return d.command(slots), true
		}
	}
	return Command{}, false
}

func (d definition) command(slots []filled) Command {
	c := Command{Intent: d.Intent, Ask: d.Ask, Resume: d.Resume}
	if d.Tool == "" {
		return c
	}
	params := map[string]json.RawMessage{}
	_ = json.Unmarshal([]byte(d.Params), &params) // most have none; the examples prove the others
	var later []string
	for _, slot := range slots {
		if strings.Contains(strings.Join(d.Then, ""), "$"+slot.name) {
			later = append(later, "$"+slot.name, string(slot.value))
		} else {
			params[slot.name] = slot.value
		}
	}
	data, _ := json.Marshal(params)
	c.Calls = []act.Call{{Tool: d.Tool, Params: data}}
	for _, call := range d.Then {
		tool, params, _ := strings.Cut(call, " ")
		c.Calls = append(c.Calls, act.Call{Tool: tool, Params: json.RawMessage(strings.NewReplacer(later...).Replace(params))})
	}
	return c
}
