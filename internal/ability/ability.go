// Package ability is how a folder makes itself known: its tools, its spoken commands and its replies.
package ability

import (
	"cmp"
	"context"
	"io/fs"
	"slices"
	"sync"

	"jarvis/act"
	"jarvis/internal/base/listing"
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
	// Conditions are what a command's `if` may name.
	Conditions map[string]Condition
	// Serve is its work in the background, until ctx ends. Kept is what the page shows of it. Each may be nil.
	Serve func(ctx context.Context, kit *Kit)
	Kept  func(ctx context.Context, kit *Kit) []listing.Section
}

// Condition tells whether the desktop is such that a wording is a command.
type Condition func(ctx context.Context, kit *Kit, slots Slots) bool

// Slots are a command's texts, by their names.
type Slots map[string]string

// ConditionNamed returns a condition, or nil.
func ConditionNamed(name string) Condition {
	for _, a := range registered {
		if holds := a.Conditions[name]; holds != nil {
			return holds
		}
	}
	return nil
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

// Serve runs the abilities' work in the background, until ctx ends.
func Serve(ctx context.Context, kit *Kit) {
	var all sync.WaitGroup
	for _, a := range registered {
		if a.Serve != nil {
			all.Go(func() { a.Serve(ctx, kit) })
		}
	}
	all.Wait()
}

// Kept gathers what the abilities keep for the user.
func Kept(ctx context.Context, kit *Kit) (sections []listing.Section) {
	for _, a := range registered {
		if a.Kept != nil {
			sections = append(sections, a.Kept(ctx, kit)...)
		}
	}
	return sections
}
