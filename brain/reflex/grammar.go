package reflex

import (
	"context"
	"errors"
	"slices"
	"strings"

	"jarvis/internal/ability"
	"jarvis/internal/base/spoken"
)

// grammar is the built-in commands, compiled for one name of the assistant.
type grammar struct {
	name     string
	commands []compiled
	// From the rules of the same names.
	lead, trail, forbidding, asking, inquiring, wondering, aside pattern
	sequels                                                      map[ability.SequelKind]pattern
}

type compiled struct {
	definition
	pattern, unless, never, despite pattern
	needs, about                    pattern // nil if it needs nothing
}

// builder compiles the built-in templates, and gathers their faults.
type builder struct {
	rules  map[string][]rule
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

func (b *builder) rule(name string) pattern { return b.compile([]string{"<" + name + ">"}, false) }

func compileGrammar(name string) (*grammar, error) {
	name = spoken.Joined(spoken.Tokenise(name).Tokens)
	b := &builder{rules: sharedRules()}
	b.rules["name"] = []rule{{template: name}}
	g := &grammar{
		name: name, lead: b.rule("lead"), trail: b.rule("trail"),
		forbidding: b.rule("forbidding"), asking: b.rule("asking"), inquiring: b.rule("inquiring"),
		wondering: b.rule("wondering"), aside: b.rule("aside"),
		sequels: map[ability.SequelKind]pattern{},
	}
	for _, kind := range sequelKinds {
		g.sequels[kind] = g.framed(b.rule(string(kind)))
	}
	for _, d := range definitions() {
		c := b.command(d)
		c.pattern = g.framed(c.pattern)
		g.commands = append(g.commands, c)
	}
	return g, errors.Join(b.faults...)
}

func (b *builder) command(d definition) compiled {
	inAll := func(templates func(ability.Definition) []string) pattern {
		var ways []pattern
		for _, w := range d.wordings {
			written := slices.DeleteFunc(slices.Clone(templates(w.Content)), func(t string) bool { return t == "" })
			ways = append(ways, b.compile(written, w.Language.Folded && !w.Content.AsSpelt))
		}
		return anyOf(ways...)
	}
	c := compiled{
		definition: d,
		pattern:    inAll(func(d ability.Definition) []string { return d.Say }),
		unless:     inAll(func(d ability.Definition) []string { return []string{d.Unless} }),
		never:      inAll(func(d ability.Definition) []string { return []string{d.Never} }),
		despite:    inAll(func(d ability.Definition) []string { return []string{d.Despite} }),
	}
	if d.Needs != "" {
		c.needs = inAll(func(d ability.Definition) []string { return []string{d.Needs} })
	}
	if d.About != "" {
		c.about = inAll(func(d ability.Definition) []string { return []string{d.About} })
	}
	return c
}

// framed lets a command have polite words and the name around it.
func (g *grammar) framed(p pattern) pattern { return inOrder([]pattern{g.lead, p, g.trail}) }

// Examples returns the sentences that the templates are known to take, by intent, and their near misses under "other".
func (g *grammar) Examples() map[string][]string {
	examples := map[string][]string{}
	for _, c := range g.commands {
		if c.If != "" || (c.Step && traitsOf(c.Intent).Exact) { // their words say nothing without the window
			continue
		}
		for text := range c.examples() {
			examples[c.Intent] = append(examples[c.Intent], text)
		}
		examples["other"] = append(examples["other"], c.misses()...)
	}
	return examples
}

// Unframed gives a sentence without the polite words and the name before it.
func (g *grammar) Unframed(text string) string {
	s, from := spoken.Tokenise(text), 0
	g.lead(&match{Sentence: s, ctx: context.Background()}, 0, func(end int) bool {
		from = end
		return end < len(s.Tokens)
	})
	return s.Between(from, len(s.Tokens))
}
