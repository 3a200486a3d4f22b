package act

import (
	"encoding/json"

	"jarvis/internal/base/lang"
)

// Traits are what the gate, the agent and the manual know of a tool, beside its parameters and its risk.
type Traits struct {
	Reads   bool // its result is an answer, which the model must see before it speaks
	Outside bool // its result always holds outside text; where that depends on the call, Result.Outside says so
	// Does is what it can have done, by which a model's claims are checked.
	Does Deeds
	Undo []Undoer // the ways back from its changes
	// Tells says that its reply names what has changed, so it is said in place of what the model wrote beforehand.
	Tells bool

	// Answers says that its reply is a whole answer, which a small model would only spoil.
	Answers bool
	Subtle  []string // the parameters that a small model would only misuse
	Named   []string // those that it must fill with a name from the request

	Then    []string    // the tools that tend to follow it
	Leads   bool        // it is only a means to those
	Repeats bool        // calling it again and again makes sense
	Explain bool        // its name is not enough, so the model's prompt has its description
	Doing   lang.Phrase // said while it runs in a long task
}

// Deeds are kinds of change, as a person would name them.
type Deeds uint

// The deeds.
const (
	Opens    Deeds = 1 << iota // or launches, or starts
	Closes                     // or minimises, maximises or locks
	Operates                   // types, presses, clicks or scrolls
	Saves                      // or creates, writes or changes
	Removes                    // or moves, renames or cancels
	Sets                       // or schedules, mutes, pauses or copies
	Runs
	Installs
	Sends

	// Anything is for input to other programs, since what they make of it is not known.
	Anything = Sends<<1 - 1
)

// Reads reports whether a call with these parameters gives an answer, and changes nothing that matters.
func (t Tool) Reads(params json.RawMessage) bool {
	return t.Traits.Reads || (t.reading != nil && t.reading(params))
}
