package reflex

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"jarvis/internal/base/spoken"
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
	read    func(s spoken.Sentence, from, to int) (json.RawMessage, bool)
}

var slotKinds = map[string]slotKind{
	"text":     {0, true, readText},
	"name":     {4, false, readName},
	"duration": {12, true, readDuration},
	"quote":    {40, true, readQuote},
	"level":    {3, true, readLevel},
	"number":   {8, true, readNumber},
	"when":     {14, true, readWhen},
	"sum":      {20, true, readSum},
	"url":      {40, true, readURL},
	"path":     {40, false, readPath},
	"chord":    {6, true, readChord},
}

// slot is a pattern for {name:kind}. The kind may also be a rule, whose words are then the value.
func (c compiler) slot(name, kindName string) (pattern, error) {
	kind, known := slotKinds[kindName]
	if !known {
		rule, err := c.compile("<" + kindName + ">")
		if err != nil {
			return nil, fmt.Errorf("there is no kind of slot called %q", kindName)
		}
		kind = slotKind{4, true, func(s spoken.Sentence, from, to int) (json.RawMessage, bool) {
			_, fits := rule.whole(spoken.Sentence{Text: s.Text, Tokens: s.Tokens[from:to]})
			return asJSON(spoken.Joined(s.Tokens[from:to])), fits
		}}
	}
	return func(m *match, i int, next func(int) bool) bool {
		most := len(m.Tokens) - i
		if kind.longest > 0 {
			most = min(most, kind.longest)
		}
		for n := 1; n <= most; n++ {
			end := i + n
			if kind.greedy {
				end = i + most + 1 - n
			}
			if value, ok := kind.read(m.Sentence, i, end); ok {
				if m.slots = append(m.slots, filled{name, value}); next(end) {
					return true
				}
				m.slots = m.slots[:len(m.slots)-1]
			}
		}
		return false
	}, nil
}

func asJSON[T string | int | float64](value T) json.RawMessage {
	data, _ := json.Marshal(value) // these types always encode
	return data
}

// readText keeps the words exactly as said, less any quotes around them and the full stop that whisper gives every command.
func readText(s spoken.Sentence, from, to int) (json.RawMessage, bool) {
	text := s.Between(from, to)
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

// readQuote is text that a command goes on after. "That" or "a poem" describes a text and is not one, so the model gets it.
func readQuote(s spoken.Sentence, from, to int) (json.RawMessage, bool) {
	value, _ := readText(s, from, to)
	return value, !slices.Contains(strings.Fields("a an the this that it my some something everything what"), s.Tokens[from].Word)
}

// notInNames are words that make a phrase a clause, a time or a pointer instead of a name, or that name no program.
var notInNames = spoken.Words(`and aur then or but if when not dont no a an the my your our his her their it this that these those
	me i you we is are was be for to of in on at with from by about up what how why who where which something anything please
	today tomorrow tonight next last week weekend mode account door lights blinds curtains named all kya nahi mat mere mujhe aaj kal`)

// readName reads the name of a program or the label of a timer.
func readName(s spoken.Sentence, from, to int) (json.RawMessage, bool) {
	if notInNames.In(s.Tokens[from:to]) {
		return nil, false
	}
	name := strings.ReplaceAll(strings.Trim(s.Between(from, to), `.!?,"'“”`), ",", "")
	return asJSON(strings.ToLower(name)), true
}

func readDuration(s spoken.Sentence, from, to int) (json.RawMessage, bool) {
	seconds, ok := spoken.ParseDuration(s.Tokens[from:to])
	return asJSON(seconds), ok
}

func secondsOf(n int) time.Duration { return time.Duration(n) * time.Second }

func readNumber(s spoken.Sentence, from, to int) (json.RawMessage, bool) {
	n, ok := spoken.ParseNumber(s.Tokens[from:to])
	return asJSON(n), ok && !math.IsInf(n, 0)
}

// readWhen takes words that all say when, as they were said.
func readWhen(s spoken.Sentence, from, to int) (json.RawMessage, bool) {
	_, used := spoken.FindWhen(s.Tokens[from:to], time.Now())
	return asJSON(s.Text[s.Tokens[from].Start:s.Tokens[to-1].End]), !slices.Contains(used, false)
}
