package reflex

import (
	"errors"
	"strings"

	"jarvis/internal/base/spoken"
)

// grammar is the built-in commands, compiled for one name of the assistant.
type grammar struct {
	name     string
	commands []compiled
	// From the rules of the same names.
	lead, trail, forbidding, asking, inquiring pattern
}

type compiled struct {
	definition
	pattern, unless pattern
	needs           pattern // nil if it needs nothing
}

// builder compiles the built-in templates, and gathers their faults.
type builder struct {
	rules  map[string]string
	faults []error
}

func (b *builder) compile(templates []string, folded bool) pattern {
	if len(templates) == 0 {
		return anyOf()
	}
	p, err := compiler{rules: b.rules, folded: folded}.compile(strings.Join(templates, "|"))
	b.faults = append(b.faults, err)
	return p
}

func (b *builder) rule(name string) pattern { return b.compile([]string{b.rules[name]}, false) }

func compileGrammar(name string) (*grammar, error) {
	name = spoken.Joined(spoken.Tokenise(name).Tokens)
	b := &builder{rules: sharedRules()}
	b.rules["name"] = name
	g := &grammar{
		name: name, lead: b.rule("lead"), trail: b.rule("trail"),
		forbidding: b.rule("forbidding"), asking: b.rule("asking"), inquiring: b.rule("inquiring"),
	}
	for _, d := range definitions() {
		c := b.command(d)
		c.pattern = g.framed(c.pattern)
		g.commands = append(g.commands, c)
	}
	return g, errors.Join(b.faults...)
}

func (b *builder) command(d definition) compiled {
	var ways []pattern
	var needs, unless []string
	for _, w := range d.wordings {
		ways = append(ways, b.compile(w.Content.Say, w.Language.Folded && !w.Content.AsSpelt))
		if w.Content.Needs != "" {
			needs = append(needs, w.Content.Needs)
		}
		if w.Content.Unless != "" {
			unless = append(unless, w.Content.Unless)
		}
	}
	c := compiled{definition: d, pattern: anyOf(ways...), unless: b.compile(unless, false)}
	if needs != nil {
		c.needs = b.compile(needs, true)
	}
	return c
}

// framed lets a command have polite words and the name around it.
func (g *grammar) framed(p pattern) pattern { return inOrder([]pattern{g.lead, p, g.trail}) }

// Examples returns the sentences that the templates are known to take, by intent, and their near misses under "other".
func (g *grammar) Examples() map[string][]string {
	examples := map[string][]string{}
	for _, c := range g.commands {
		for text := range c.examples() {
			examples[c.Intent] = append(examples[c.Intent], text)
		}
		examples["other"] = append(examples["other"], c.misses()...)
	}
	return examples
}
