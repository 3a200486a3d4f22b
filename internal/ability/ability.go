// Package ability is how a folder makes itself known: its tools, its spoken commands and its replies.
package ability

import (
	"cmp"
	"io/fs"
	"slices"

	"jarvis/act"
)

// Ability is all that Jarvis knows of one kind of thing that it can do.
type Ability struct {
	Name string
	// Rank orders the abilities, and so their commands, of which the first that fits is taken. Those whose commands
	// take any words as a name or a text rank high, so that they do not swallow the others.
	Rank int
	// Texts holds its commands.TAG.toml for each language.
	Texts fs.FS
	Tools func(kit *Kit) []act.Tool
	// Fillers read the slots of the intents that a template alone cannot.
	Fillers map[string]Filler
}

var registered []Ability

// Register adds an ability. A package calls it from init.
func Register(a Ability) {
	registered = append(registered, a)
	slices.SortFunc(registered, func(a, b Ability) int { return cmp.Or(cmp.Compare(a.Rank, b.Rank), cmp.Compare(a.Name, b.Name)) })
}

// All lists the abilities by rank.
func All() []Ability { return slices.Clone(registered) }

// Tools makes the tools of every ability, and after any others the one that undoes their changes.
func Tools(kit *Kit, others ...act.Tool) []act.Tool {
	var tools []act.Tool
	for _, a := range registered {
		if a.Tools != nil {
			tools = append(tools, a.Tools(kit)...)
		}
	}
	tools = append(tools, others...)
	return append(tools, act.Undo(kit.Store, act.UndoersOf(tools)...))
}
