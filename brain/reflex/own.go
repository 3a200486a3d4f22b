package reflex

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"jarvis/act"
	"jarvis/internal/ability"
	"jarvis/internal/ability/slot"
	"jarvis/internal/base/spoken"
)

// OwnIntent is the intent of all the user's own commands.
const OwnIntent = "command.run"

// Own is the user's commands.toml. It is read again whenever it has been saved.
type Own struct {
	Path      string
	CheckTool func(name string) error
	// IsLow reports whether a tool is of low risk, and so may run on a schedule. If it is nil, any may.
	IsLow func(name string) bool
	// IsInFront reports whether the window in front is of a program. If it is nil, none is.
	IsInFront func(program string) bool
	// Report is told the faults of the file each time it is read, and nil if it has none.
	Report func(err error)

	mu       sync.Mutex
	saved    time.Time
	size     int64
	commands []ownCommand // those for one program first, and the last of the file, so that a phrase can be given a new meaning
}

// Refresh reads the file if it has changed. A bad entry is left out; if the whole file is bad, the old commands stay.
func (o *Own) Refresh() { o.current() }

func (o *Own) current() []ownCommand {
	if o == nil {
		return nil
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	var saved time.Time
	var size int64
	info, err := os.Stat(o.Path)
	if err == nil {
		saved, size = info.ModTime(), info.Size()
	}
	if saved.Equal(o.saved) && size == o.size {
		return o.commands
	}
	o.saved, o.size = saved, size
	if errors.Is(err, os.ErrNotExist) {
		o.commands = nil
		o.Report(nil)
		return nil
	}
	commands, err := o.read()
	if commands != nil {
		slices.Reverse(commands)
		slices.SortStableFunc(commands, func(a, b ownCommand) int { return min(len(b.app), 1) - min(len(a.app), 1) })
		o.commands = commands
	}
	o.Report(err)
	return o.commands
}

// Phrases lists what the user has taught, without the slots.
func (o *Own) Phrases() (phrases []string) {
	for _, c := range o.current() {
		for _, phrase := range c.Say {
			phrases = append(phrases, placeholder.ReplaceAllString(phrase, ""))
		}
	}
	return phrases
}

// PhrasesHere lists those that are for the program in front.
func (o *Own) PhrasesHere() (phrases []string) {
	for _, c := range o.current() {
		if c.app != "" && o.applies(c) {
			phrases = append(phrases, placeholder.ReplaceAllString(c.Say[0], "$1"))
		}
	}
	return phrases
}

func (o *Own) applies(c ownCommand) bool {
	return c.app == "" || (o.IsInFront != nil && o.IsInFront(c.app))
}

func (o *Own) match(ctx context.Context, g *grammar, s spoken.Sentence) (Command, bool) {
	commands := o.current()
	if len(commands) == 0 || IsStop(s.Text) {
		return Command{}, false
	}
	var found ownCommand
	slots, ok := g.framed(func(m *match, i int, next func(int) bool) bool {
		return slices.ContainsFunc(commands, func(c ownCommand) bool {
			found = c
			m.spent, m.failed = nil, nil // what a thousand commands have failed at would fill the memory
			return c.pattern(m, i, func(end int) bool { return o.applies(c) && next(end) })
		})
	}).whole(ctx, s)
	if !ok {
		return Command{}, false
	}
	values := slotValues{}
	for _, slot := range slots {
		values[slot.name] = slot.value
	}
	command := Command{Intent: OwnIntent, Calls: found.calls(values), Seen: found.app != ""}
	if found.Run != nil {
		command.Calls = []act.Call{ability.Call("run_command", runParams{Say: found.Say[0], App: found.app, Slots: values.texts()})}
	}
	return command, true
}

func (c ownCommand) calls(values slotValues) (calls []act.Call) {
	for _, step := range c.Do {
		calls = append(calls, values.call(step))
	}
	return calls
}

// placeholder is a slot, in a phrase or where its value goes: {name} or {name:kind}.
var placeholder = regexp.MustCompile(`\{(\w+)(:\w+)?\}`)

type slotValues map[string]json.RawMessage

func (v slotValues) texts() map[string]string {
	texts := map[string]string{}
	for name, value := range v {
		var text string
		if json.Unmarshal(value, &text) != nil {
			text = string(value)
		}
		texts[name] = text
	}
	return texts
}

// call fills a step's slots. A parameter that is just one slot takes its type; inside a web address, a slot is escaped.
func (v slotValues) call(step ownStep) act.Call {
	params := maps.Clone(step.params)
	for name, value := range params {
		var text string
		if json.Unmarshal(value, &text) != nil {
			continue
		}
		texts := v.texts()
		whole, isSlot := v[strings.Trim(text, "{}")]
		if isSlot && placeholder.FindString(text) == text {
			params[name] = whole
			continue
		}
		if name == "url" {
			for slot := range texts {
				texts[slot] = strings.ReplaceAll(url.QueryEscape(texts[slot]), "+", "%20")
			}
		}
		params[name] = slot.JSON(substitute(text, texts))
	}
	return ability.Call(step.tool, params)
}

// substitute puts values in place of their slots. Other braces stay.
func substitute(text string, values map[string]string) string {
	return placeholder.ReplaceAllStringFunc(text, func(slot string) string {
		if value, known := values[strings.Trim(slot, "{}")]; known {
			return value
		}
		return slot
	})
}

// arguments gives a program's command line, in which each slot stays inside its one argument and cannot become an option.
func (c ownCommand) arguments(values map[string]string) ([]string, error) {
	for _, slot := range c.slots {
		value, given := values[slot]
		if !given {
			return nil, replies.Say("program.no_value").Text("slot", "{"+slot+"}").Err()
		}
		if strings.HasPrefix(strings.TrimSpace(value), "-") {
			return nil, act.Deny(replies.Say("program.dash").Text("value", strconv.Quote(value)))
		}
	}
	arguments := []string{c.Run[0]}
	for _, argument := range c.Run[1:] {
		arguments = append(arguments, substitute(argument, values))
	}
	return arguments, nil
}
