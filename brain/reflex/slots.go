package reflex

import (
	"encoding/json"
	"fmt"

	"jarvis/internal/ability/slot"
	"jarvis/internal/base/spoken"
)

// filled is a slot with its value as JSON.
type filled struct {
	name  string
	value json.RawMessage
}

// kind finds a kind of slot. It may also be a rule, whose words are then the value.
func (c compiler) kind(name string) (slot.Kind, error) {
	if kind, known := slot.Kinds[name]; known {
		return kind, nil
	}
	rule, err := c.compile("<" + name + ">")
	if err != nil {
		return slot.Kind{}, fmt.Errorf("there is no kind of slot called %q", name)
	}
	return slot.Kind{Longest: 4, Greedy: true, Read: func(s spoken.Sentence, from, to int) (json.RawMessage, bool) {
		_, fits := rule.whole(spoken.Sentence{Text: s.Text, Tokens: s.Tokens[from:to]})
		return slot.JSON(spoken.Joined(s.Tokens[from:to])), fits
	}}, nil
}

// slot is a pattern for {name:kind}.
func (c compiler) slot(name, kindName string) (pattern, error) {
	kind, err := c.kind(kindName)
	if err != nil {
		return nil, err
	}
	return func(m *match, i int, next func(int) bool) bool {
		most := len(m.Tokens) - i
		if kind.Longest > 0 {
			most = min(most, kind.Longest)
		}
		for n := 1; n <= most; n++ {
			end := i + n
			if kind.Greedy {
				end = i + most + 1 - n
			}
			value, ok := kind.Read(m.Sentence, i, end)
			if !ok {
				continue
			}
			m.slots = append(m.slots, filled{name: name, value: value})
			if next(end) {
				return true
			}
			m.slots = m.slots[:len(m.slots)-1]
		}
		return false
	}, nil
}
