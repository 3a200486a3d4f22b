package reflex

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"jarvis/brain/persona"
)

// filled is a slot with its value as JSON.
type filled struct {
	name  string
	value json.RawMessage
}

// slotKind reads the tokens from one place up to another as a value.
type slotKind struct {
	longest int  // in tokens; 0 is no limit
	greedy  bool // take as much as possible, and not as little
	read    func(s sentence, from, to int) (json.RawMessage, bool)
}

var slotKinds = map[string]slotKind{
	"text":     {0, true, readText},
	"name":     {4, false, readName},
	"duration": {12, true, readDuration},
	"mode":     {1, false, readMode},
}

func slot(name, kindName string) (pattern, error) {
	kind, known := slotKinds[kindName]
	if !known {
		return nil, fmt.Errorf("there is no kind of slot called %q", kindName)
	}
	return func(m *match, i int, next func(int) bool) bool {
		most := len(m.tokens) - i
		if kind.longest > 0 {
			most = min(most, kind.longest)
		}
		for n := 1; n <= most; n++ {
			end := i + n
			if kind.greedy {
				end = i + most + 1 - n
			}
			if value, ok := kind.read(m.sentence, i, end); ok {
				if m.slots = append(m.slots, filled{name, value}); next(end) {
					return true
				}
				m.slots = m.slots[:len(m.slots)-1]
			}
		}
		return false
	}, nil
}

func asJSON[T string | int](value T) json.RawMessage {
	data, _ := json.Marshal(value) // these types always encode
	return data
}

// readText keeps the words exactly as said, less any quotes around them and the full stop that whisper gives every command.
func readText(s sentence, from, to int) (json.RawMessage, bool) {
	text := s.between(from, to)
	if inner, ends := strings.CutSuffix(text, "."); ends && !strings.Contains(inner, ". ") && !strings.HasSuffix(inner, ".") {
		text = inner
	}
	for _, quotes := range [][2]string{{`"`, `"`}, {"“", "”"}, {"'", "'"}} {
		inner := strings.TrimSuffix(strings.TrimPrefix(text, quotes[0]), quotes[1])
		if len(text)-len(inner) == len(quotes[0])+len(quotes[1]) && !strings.Contains(inner, quotes[1]) {
			text = inner
		}
	}
	return asJSON(text), true
}

// notInNames are words that make a phrase a clause, a place or a pointer instead of a name.
var notInNames = strings.Fields(`and aur then or but if when not dont no a an the my your our his her their it this that these those
	me i you we is are was be for to of in on at with from by about up what how why who where which something anything please`)

// readName reads the name of a program or the label of a timer.
func readName(s sentence, from, to int) (json.RawMessage, bool) {
	if slices.ContainsFunc(s.tokens[from:to], func(t token) bool { return slices.Contains(notInNames, t.word) }) {
		return nil, false
	}
	name := strings.ReplaceAll(strings.Trim(s.between(from, to), `.!?,"'“”`), ",", "")
	return asJSON(strings.ToLower(name)), true
}

func readDuration(s sentence, from, to int) (json.RawMessage, bool) {
	seconds, ok := parseDuration(s.tokens[from:to])
	return asJSON(seconds), ok
}

func readMode(s sentence, from, _ int) (json.RawMessage, bool) {
	return asJSON(s.tokens[from].word), slices.Contains(persona.Modes, s.tokens[from].word)
}
