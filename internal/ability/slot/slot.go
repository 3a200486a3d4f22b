// Package slot reads the values that spoken commands and their answers hold, whole or not at all.
package slot

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"time"

	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
)

// Kind reads the tokens from one place up to another as a value, in JSON.
type Kind struct {
	// Reach bounds how many of some tokens it may take, where Read is slow. It may be nil.
	Reach   func(tokens []spoken.Token) int
	Longest int  // in tokens; with 0 there is no limit, and any words will do that it Opens with
	Greedy  bool // take as much as possible, and not as little
	Read    func(s spoken.Sentence, from, to int) (json.RawMessage, bool)
	Opens   func(first spoken.Token) bool // nil for any
}

// The kinds that fillers look for.
var (
	Duration  = Kind{Longest: 12, Greedy: true, Read: readDuration}
	Stopwatch = Kind{Longest: 1, Read: readStopwatch}
	Count     = Kind{Longest: 3, Greedy: true, Read: readCount}
	Level     = Kind{Longest: 3, Greedy: true, Read: readLevel}
	Sum       = Kind{Longest: 20, Greedy: true, Read: readSum}
)

// Kinds has every kind, by its name in a template.
var Kinds = map[string]Kind{
	"duration":  Duration,
	"stopwatch": Stopwatch,
	"level":     Level,
	"sum":       Sum,
	"text":      {Greedy: true, Read: readText},
	"mine":      {Greedy: true, Read: readText, Opens: func(t spoken.Token) bool { return words.Mine.Has(t.Word) }},
	"name":      {Longest: 4, Read: readName},
	"term":      {Longest: 6, Read: readTerm},
	"quote":     {Longest: 40, Greedy: true, Read: readQuote},
	"number":    {Longest: 8, Greedy: true, Read: readNumber},
	"when":      {Longest: 20, Greedy: true, Read: readWhen, Reach: reachOfWhen},
	"url":       {Longest: 40, Greedy: true, Read: readURL},
	"path":      {Longest: 40, Read: readPath},
	"chord":     {Longest: 6, Greedy: true, Read: readChord},
	"count":     Count,
	"mark":      {Longest: 4, Greedy: true, Read: readMark},
	"control":   {Longest: 12, Greedy: true, Read: readControl},
	"controls":  {Longest: 20, Greedy: true, Read: readControls},
	"widget":    {Longest: 10, Greedy: true, Read: calledBy(&words.Widgets)},
	"field":     {Longest: 10, Greedy: true, Read: calledBy(&words.Fields)},
	"list":      {Longest: 10, Greedy: true, Read: calledBy(&words.Lists)},
}

// The keys are explained in the English slots.toml.
var words = lang.Merge[struct {
	NotTerms                                         Words `toml:"not_terms"`
	NotInNames                                       Words `toml:"not_in_names"`
	NotQuotes                                        Words `toml:"not_quotes"`
	NotCounts                                        Words `toml:"not_counts"`
	NotControls                                      Words `toml:"not_controls"`
	Unfinished                                       Words
	Mine, Misheard, Pointers, Widgets, Fields, Lists Words
	Levels                                           map[string]int
	Marks                                            map[string]string
	KeyJoiners                                       lang.List `toml:"key_joiners"`
}]("slots")

// Found is a value, with the place of its tokens.
type Found struct {
	Value    json.RawMessage
	From, To int
}

// Locate finds the values of this kind in a sentence, from left to right and each as long as it can be.
func (k Kind) Locate(s spoken.Sentence) (found []Found) {
	for from := 0; from < len(s.Tokens); from++ {
		for to := min(len(s.Tokens), from+k.Longest); to > from; to-- {
			if value, ok := k.Read(s, from, to); ok {
				found, from = append(found, Found{Value: value, From: from, To: to}), to-1
				break
			}
		}
	}
	return found
}

// IsCount reports whether a token is a number, unless it is a word that is more often something else.
func IsCount(t spoken.Token) bool {
	_, ok := spoken.ParseNumber([]spoken.Token{t})
	return ok && !words.NotCounts.Has(t.Word)
}

// FitsAName reports whether a token may be a part of a name.
func FitsAName(t spoken.Token) bool { return !words.NotInNames.Has(t.Word) }

// JSON writes a plain value.
func JSON[T string | int | float64](value T) json.RawMessage {
	data, _ := json.Marshal(value) // these types always encode
	return data
}

// readText keeps the words exactly as said, less any quotes around them and the full stop that ends every transcript.
func readText(s spoken.Sentence, from, to int) (json.RawMessage, bool) {
	text := s.Between(from, to)
	inner, ends := strings.CutSuffix(text, ".")
	if ends && !strings.Contains(inner, ". ") && !strings.HasSuffix(inner, ".") {
		text = inner
	}
	for _, quotes := range [][2]string{{`"`, `"`}, {"“", "”"}, {"'", "'"}} {
		inner := strings.TrimSuffix(strings.TrimPrefix(text, quotes[0]), quotes[1])
		if len(text)-len(inner) == len(quotes[0])+len(quotes[1]) && !strings.Contains(inner, quotes[1]) {
			text = inner
		}
	}
	return JSON(text), true
}

// readQuote is text that a command goes on after. "That" or "a poem" describes a text and is not one, so the model gets it.
func readQuote(s spoken.Sentence, from, to int) (json.RawMessage, bool) {
	value, _ := readText(s, from, to)
	return value, !words.NotQuotes.Has(s.Tokens[from].Word)
}

// readTerm reads a few words that are meant as they stand, such as an entry of the vocabulary.
func readTerm(s spoken.Sentence, from, to int) (json.RawMessage, bool) {
	value, _ := readText(s, from, to)
	return value, !words.NotTerms.Has(s.Tokens[from].Word)
}

// readName reads the name of a program or the label of a timer.
func readName(s spoken.Sentence, from, to int) (json.RawMessage, bool) {
	if words.NotInNames.In(s.Tokens[from:to]) {
		return nil, false
	}
	name := strings.ReplaceAll(strings.Trim(s.Between(from, to), `.!?,"'“”`), ",", "")
	return JSON(strings.ToLower(spoken.InRoman(name))), true
}

func readDuration(s spoken.Sentence, from, to int) (json.RawMessage, bool) {
	seconds, ok := spoken.ParseDuration(s.Tokens[from:to])
	return JSON(seconds), ok
}

func readStopwatch(s spoken.Sentence, from, _ int) (json.RawMessage, bool) {
	seconds, ok := spoken.ParseStopwatch(s.Tokens[from])
	return JSON(seconds), ok
}

// readCount reads a whole number above zero.
func readCount(s spoken.Sentence, from, to int) (json.RawMessage, bool) {
	n, ok := spoken.ParseNumber(s.Tokens[from:to])
	return JSON(int(n)), ok && IsCount(s.Tokens[from]) && n >= 1 && n < 1e6 && n == math.Trunc(n)
}

func readNumber(s spoken.Sentence, from, to int) (json.RawMessage, bool) {
	n, ok := spoken.ParseNumber(s.Tokens[from:to])
	return JSON(n), ok && !math.IsInf(n, 0)
}

func readLevel(s spoken.Sentence, from, to int) (json.RawMessage, bool) {
	if level, named := words.Levels[spoken.Joined(s.Tokens[from:to])]; named {
		return JSON(level), true
	}
	n, ok := spoken.ParseNumber(s.Tokens[from:to])
	return JSON(int(n)), ok && n <= 100 && n == float64(int(n)) && !strings.HasPrefix(s.Between(from, to), "-")
}

// reachOfWhen counts the words that go on saying when, and a few more, which may read otherwise without those after them.
func reachOfWhen(tokens []spoken.Token) (n int) {
	const slack = 3
	if !slices.Contains(spoken.MarkTimes(tokens[:min(len(tokens), 2*slack)], time.Now()), true) {
		return 0
	}
	marks := spoken.MarkTimes(tokens, time.Now())
	for n < len(marks) && marks[n] {
		n++
	}
	return n + slack
}

// readWhen takes words that all say when, as they were said.
func readWhen(s spoken.Sentence, from, to int) (json.RawMessage, bool) {
	_, used := spoken.ReadWhen(s.Tokens[from:to], time.Now())
	return JSON(s.Text[s.Tokens[from].Start:s.Tokens[to-1].End]), !slices.Contains(used, false)
}
