package reflex

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"jarvis/internal/base/spoken"
)

// A template is words with (either|or), [optional|parts], <shared rules> and {name:kind} slots.

// compiler turns templates into patterns.
type compiler struct {
	rules  map[string][]rule
	folded bool // compare words by their folded forms
	depth  int
}

var templatePart = regexp.MustCompile(`[()\[\]|]|<\w+>|\{\w+:\w+\}|[^\s()\[\]|<>{}]+|\S`)

func (c compiler) compile(template string) (pattern, error) {
	parts := templatePart.FindAllString(template, -1)
	p, err := c.alternatives(&parts)
	if err == nil && len(parts) > 0 {
		err = fmt.Errorf("%q closes nothing", parts[0])
	}
	if err != nil {
		return nil, fmt.Errorf("template %q: %w", template, err)
	}
	return p, nil
}

func (c compiler) alternatives(parts *[]string) (pattern, error) {
	var options, sequence []pattern
	for len(*parts) > 0 && (*parts)[0] != ")" && (*parts)[0] != "]" {
		part := (*parts)[0]
		*parts = (*parts)[1:]
		if part == "|" {
			options, sequence = append(options, inOrder(sequence)), nil
			continue
		}
		p, err := c.element(part, parts)
		if err != nil {
			return nil, err
		}
		sequence = append(sequence, p)
	}
	return anyOf(append(options, inOrder(sequence))...), nil
}

func (c compiler) element(part string, rest *[]string) (pattern, error) {
	c.depth++
	if c.depth > 32 {
		return nil, fmt.Errorf("%q is nested too deeply", part)
	}
	inner := strings.Trim(part, "<>{}")
	switch {
	case part == "(" || part == "[":
		closer := map[string]string{"(": ")", "[": "]"}[part]
		p, err := c.alternatives(rest)
		if err != nil {
			return nil, err
		}
		if len(*rest) == 0 || (*rest)[0] != closer {
			return nil, fmt.Errorf("%q is not closed", part)
		}
		*rest = (*rest)[1:]
		if part == "[" {
			p = anyOf(p, inOrder(nil))
		}
		return p, nil
	case inner == "":
		return nil, fmt.Errorf("%q starts no <rule> or {name:kind}", part)
	case part[0] == '<':
		return c.rule(inner)
	case part[0] == '{':
		name, kind, _ := strings.Cut(inner, ":")
		return c.slot(name, kind)
	}
	return c.words(spoken.Tokenise(part).Tokens), nil
}

// rule is one language's wording of a shared rule.
type rule struct {
	template string
	folded   bool
}

func (c compiler) rule(name string) (pattern, error) {
	var ways []pattern
	for _, wording := range c.rules[name] {
		c.folded = wording.folded
		p, err := c.compile(wording.template)
		if err != nil {
			return nil, err
		}
		ways = append(ways, p)
	}
	if ways == nil {
		return nil, fmt.Errorf("there is no rule <%s>", name)
	}
	return anyOf(ways...), nil
}

func (c compiler) words(want []spoken.Token) pattern {
	same := func(a, b spoken.Token) bool { return a.Word == b.Word || (c.folded && a.Folded == b.Folded) }
	return func(m *match, i int, next func(int) bool) bool {
		end := i + len(want)
		return end <= len(m.Tokens) && slices.EqualFunc(m.Tokens[i:end], want, same) && next(end)
	}
}
