// Package reflex recognises everyday commands in milliseconds, with no language model.
package reflex

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"

	"github.com/pelletier/go-toml/v2"

	"jarvis/act"
)

//go:embed commands/*.toml
var commandFiles embed.FS

// Command is what a sentence asks for.
type Command struct {
	Intent string
	Calls  []act.Call
}

// definition is an entry of a file in commands/.
type definition struct {
	Intent   string
	Tool     string
	Params   string // JSON, for the parameters that no slot gives
	English  []string
	Hinglish []string
	Examples map[string]string // each with the parameters that it must give
	Misses   []string          // sentences that must not be taken for this

	pattern pattern
}

type commandFile struct {
	Rules   map[string]string
	Command []definition
}

// Reflex holds the compiled commands.
type Reflex struct{ definitions []definition }

// New compiles the commands. A sentence may begin or end with the assistant's name.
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
		for j, template := range append(d.English, d.Hinglish...) {
			p, err := compiler{rules: rules, hinglish: j >= len(d.English)}.compile("<lead> (" + template + ") <trail>")
			if err != nil {
				return nil, fmt.Errorf("%s: %w", d.Intent, err)
			}
			options = append(options, p)
		}
		r.definitions[i].pattern = anyOf(options...)
	}
	return r, nil
}

// Match returns the command in a sentence, if the whole sentence is one.
func (r *Reflex) Match(text string) (Command, bool) {
	s := tokenise(text)
	for _, d := range r.definitions {
		if slots, ok := d.pattern.whole(s); ok {
			return d.command(slots), true
		}
	}
	return Command{}, false
}

func (d definition) command(slots []filled) Command {
	if d.Tool == "" {
		return Command{Intent: d.Intent}
	}
	params := map[string]json.RawMessage{}
	_ = json.Unmarshal([]byte(d.Params), &params) // most have none; the examples prove the others
	for _, slot := range slots {
		params[slot.name] = slot.value
	}
	data, _ := json.Marshal(params)
	return Command{d.Intent, []act.Call{{Tool: d.Tool, Params: data}}}
}
