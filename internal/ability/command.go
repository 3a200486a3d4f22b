package ability

import (
	"encoding/json"
	"time"

	"jarvis/act"
	"jarvis/internal/base/heard"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
)

// Command is what a sentence asks for.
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
}

// Filler reads an intent's slots from wherever they stand in a sentence. It fails if the sentence holds more than it can take.
type Filler func(s spoken.Sentence, now func() time.Time) (Command, bool)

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
