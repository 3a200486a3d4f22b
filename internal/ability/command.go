package ability

import (
	"encoding/json"

	"jarvis/act"
	"jarvis/internal/base/heard"
	"jarvis/internal/base/lang"
)

// Command is what a sentence asks for. Its functions are tried on several readings, also at once, so they change nothing.
type Command struct {
	Intent string
	Calls  []act.Call
	// Reply is the question for a missing slot, and Answer makes the command of the reply to it. With no Answer, Reply
	// says why the command cannot be done.
	Reply  lang.Phrase
	Ask    string // Reply in English
	Answer func(text string) (Command, bool)
	// Words are those of the request that it completes, if it is the answer to a question.
	Words string
	// Expected are the likely answers, if they are few.
	Expected []heard.Answer
	// Yields says that almost any words would pass for its answer, so a command among them comes first.
	Yields bool
	// Seen says that all its calls are steps in a window, whose effect the user sees.
	Seen bool
	// Follow makes the command of a sequel to it, once it has been done.
	Follow func(Sequel) (Command, bool)
}

// Sequel is a short sentence that goes on from a command, such as "no, ten" or "and tomorrow?"
type Sequel struct {
	Kind SequelKind
	Text string // less the words that show its kind
}

// SequelKind is the name of the rule that it begins with.
type SequelKind string

// The kinds of sequel.
const (
	Instead  SequelKind = "instead"
	Also     SequelKind = "also"
	Withdraw SequelKind = "withdraw"
	Again    SequelKind = "again"
	Learn    SequelKind = "learn"
)

// Call makes a call of a tool.
func Call[P any](tool string, params P) act.Call {
	data, _ := json.Marshal(params) // the callers' types always encode
	return act.Call{Tool: tool, Params: data}
}

// Calling is a command of one call.
func Calling[P any](intent, tool string, params P) Command {
	return Command{Intent: intent, Calls: []act.Call{Call(tool, params)}}
}

// Asking is a command that needs an answer first. With none to take, it only says why it cannot be done.
func Asking(intent string, reply lang.Phrase, answer func(text string) (Command, bool)) Command {
	return Command{Intent: intent, Reply: reply, Ask: reply.In(lang.English), Answer: answer}
}
