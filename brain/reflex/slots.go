package reflex

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"jarvis/internal/ability/slot"
	"jarvis/internal/base/spoken"
)

// filled is a slot with its value as JSON.
type filled struct {
	name     string
	value    json.RawMessage
	from, to int // its tokens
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
	if strings.Contains(spelledOut("<"+name+">"), "{") {
		return slot.Kind{Longest: 9, Greedy: true, Read: rule.readWithSlots}, nil
	}
	return slot.Kind{Longest: 4, Greedy: true, Read: func(s spoken.Sentence, from, to int) (json.RawMessage, bool) {
		_, fits := rule.whole(context.Background(), spoken.Sentence{Text: s.Text, Tokens: s.Tokens[from:to]})
		return slot.JSON(spoken.Joined(s.Tokens[from:to])), fits
	}}, nil
}

// readWithSlots gives the words that fit a rule, or the value of a slot of its own that has all of them, as a path does.
func (p pattern) readWithSlots(s spoken.Sentence, from, to int) (json.RawMessage, bool) {
	part := spoken.Tokenise(s.Between(from, to))
	slots, fits := p.whole(context.Background(), part)
	if fits && len(slots) == 1 && slots[0].to-slots[0].from == len(part.Tokens) {
		return slots[0].value, true
	}
	return slot.JSON(spoken.Joined(part.Tokens)), fits
}

// filler is a {name:kind} in a template.
type filler struct {
	name, kindName string
	slot.Kind
}

// slot is a pattern for {name:kind}.
func (c compiler) slot(name, kindName string) (pattern, error) {
	kind, err := c.kind(kindName)
	f := &filler{name: name, kindName: kindName, Kind: kind}
	if kind.Longest == 0 {
		return f.anyLength, err
	}
	return f.bounded, err
}

// place is where in a sentence a kind of slot begins.
type place struct {
	kind string
	from int
}

// candidate is a value that a slot may have, with the token after it.
type candidate struct {
	value json.RawMessage
	end   int
}

// candidates gives what the slot can read from token i, the preferred first.
func (f *filler) candidates(s spoken.Sentence, i int) (all []candidate) {
	most := min(len(s.Tokens)-i, f.Longest)
	if f.Reach != nil {
		most = min(most, f.Reach(s.Tokens[i:i+most]))
	}
	for end := i + 1; end <= i+most; end++ {
		if value, ok := f.Read(s, i, end); ok {
			all = append(all, candidate{value: value, end: end})
		}
	}
	if f.Greedy {
		slices.Reverse(all)
	}
	return all
}

func (f *filler) bounded(m *match, i int, next func(int) bool) bool {
	here := place{kind: f.kindName, from: i}
	candidates, known := m.read[here]
	if !known {
		candidates = f.candidates(m.Sentence, i)
		if m.read == nil {
			m.read = map[place][]candidate{}
		}
		m.read[here] = candidates
	}
	for _, c := range candidates {
		m.slots = append(m.slots, filled{name: f.name, value: c.value, from: i, to: c.end})
		if next(c.end) {
			return true
		}
		m.slots = m.slots[:len(m.slots)-1]
	}
	return false
}

// anyLength takes as much as it can. It tries each end only once, and reads its text only when the rest has matched.
func (f *filler) anyLength(m *match, i int, next func(int) bool) bool {
	if i >= len(m.Tokens) || (f.Opens != nil && !f.Opens(m.Tokens[i])) {
		return false
	}
	last, tried := m.spent[f]
	if !tried {
		last = len(m.Tokens)
	}
	at := len(m.slots)
	for end := last; end > i; end-- {
		if next(end) {
			value, _ := f.Read(m.Sentence, i, end)
			m.slots = slices.Insert(m.slots, at, filled{name: f.name, value: value, from: i, to: end})
			return true
		}
	}
	if m.spent == nil {
		m.spent = map[*filler]int{}
	}
	m.spent[f] = min(last, i)
	return false
}
