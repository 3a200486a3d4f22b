package reflex

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"jarvis/act"
	"jarvis/internal/base/spoken"
)

//go:embed commands/*.toml
var commandFiles embed.FS

// definition is an entry of a file in commands/.
type definition struct {
	Intent   string
	Tool     string
	Params   string   // JSON, for the parameters that no slot gives
	Then     []string // further calls, each a tool and its JSON, in which $name stands for a slot
	Fill     bool     // the intent's filler reads the slots from the whole sentence
	English  []string
	Hinglish []string
	// The first entry of an intent also says what a paraphrase of it has to hold somewhere, and what it must not.
	Needs, Unless string
	Examples      map[string]string // each with the parameters that it must give
	Misses        []string          // sentences that must not be taken for any command

	pattern, needs, unless pattern
}

type commandFile struct {
	Rules   map[string]string
	Command []definition
}

// grammar is the built-in commands, which are tried in the order of their files.
type grammar struct {
	name        string
	definitions []definition
	english     compiler
	// From the rules of the same names.
	lead, trail, forbidding, asking, inquiring pattern
}

func compileGrammar(name string) (*grammar, error) {
	g := &grammar{name: spoken.Joined(spoken.Tokenise(name).Tokens)}
	rules := map[string]string{"name": g.name}
	files, _ := fs.Glob(commandFiles, "commands/*.toml") // the pattern is well formed
	for _, path := range files {
		var file commandFile
		data, _ := commandFiles.ReadFile(path)
		if err := toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(&file); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		maps.Copy(rules, file.Rules)
		g.definitions = append(g.definitions, file.Command...)
	}
	var fault error
	compile := func(c compiler, template string) pattern {
		if template == "" {
			return anyOf()
		}
		p, err := c.compile(template)
		if err != nil {
			fault = err
		}
		return p
	}
	g.english = compiler{rules: rules}
	hinglish := compiler{rules: rules, hinglish: true}
	for rule, p := range map[string]*pattern{"lead": &g.lead, "trail": &g.trail, "forbidding": &g.forbidding, "asking": &g.asking, "inquiring": &g.inquiring} {
		*p = compile(g.english, rules[rule])
	}
	for i := range g.definitions {
		d := &g.definitions[i]
		d.pattern = g.framed(anyOf(compile(g.english, strings.Join(d.English, "|")), compile(hinglish, strings.Join(d.Hinglish, "|"))))
		if d.unless = compile(g.english, d.Unless); d.Needs != "" {
			d.needs = compile(hinglish, d.Needs)
		}
	}
	return g, fault
}

// EnglishWords lists the words of the built-in English templates, with yes and no.
var EnglishWords = sync.OnceValue(func() (words []string) {
	g, _ := compileGrammar("") // they are tested
	for _, d := range g.definitions {
		words = append(words, act.WordsIn(strings.Join(d.English, " "))...)
	}
	return append(words, act.WordsIn(strings.Join(slices.Concat(YesNoOrStop...), " "))...)
})

// framed lets a command have polite words and the name around it.
func (g *grammar) framed(p pattern) pattern { return inOrder([]pattern{g.lead, p, g.trail}) }

func (d definition) command(slots []filled) Command {
	c := Command{Intent: d.Intent}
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
	c.Calls = []act.Call{call(d.Tool, params)}
	for _, call := range d.Then {
		tool, params, _ := strings.Cut(call, " ")
		c.Calls = append(c.Calls, act.Call{Tool: tool, Params: json.RawMessage(strings.NewReplacer(later...).Replace(params))})
	}
	return c
}

func call[P any](tool string, params P) act.Call {
	data, _ := json.Marshal(params) // the callers' types always encode
	return act.Call{Tool: tool, Params: data}
}

// Examples returns the sentences that the templates are known to take, by intent, and their near misses under "other".
func (g *grammar) Examples() map[string][]string {
	examples := map[string][]string{}
	for _, d := range g.definitions {
		for text := range d.Examples {
			examples[d.Intent] = append(examples[d.Intent], text)
		}
		examples["other"] = append(examples["other"], d.Misses...)
	}
	return examples
}
