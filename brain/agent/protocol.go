package agent

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"

	"jarvis/act"
	"jarvis/brain/llm"
)

// protocol is how calls and answers are written.
type protocol int

const (
	inJSON protocol = iota // a step is {"actions": […], "speak": "…", "done": true}, and an answer may be bare
	native                 // function calls
	brief                  // for a small model: a step is one call, {"tool": {…}}, or a bare answer
	talk                   // for a small model that has nothing to call: with no tools in sight, it answers far better
)

func protocolOf(e llm.Endpoint) protocol {
	switch {
	case e.Native:
		return native
	case e.Small:
		return brief
	}
	return inJSON
}

// controlToken is how chat templates mark who speaks. In outside text it could forge a message from the user.
var controlToken = regexp.MustCompile(`<(\||/?(?:start|end)_of_turn|\w+\|>)`)

func inert(text string) string { return controlToken.ReplaceAllString(text, "< $1") }

func (x exchange) messages(tools toolbox, p protocol) []llm.Message {
	if p == talk {
		return x.asTalk()
	}
	messages := []llm.Message{{Role: llm.User, Content: inert(x.User)}}
	for _, s := range x.Steps {
		if s.Prompt != "" {
			messages = append(messages, llm.Message{Role: llm.User, Content: inert(s.Prompt)})
		}
		said := llm.Message{Role: llm.Assistant, Content: inert(cmp.Or(s.Raw, s.written(tools, p)))}
		var results []llm.Message
		for _, c := range s.Calls {
			result := llm.Message{Role: llm.User, Content: inert(fmt.Sprintf("[%s %s] %s", c.Tool, c.Status, c.Result))}
			if p == native {
				said.Calls = append(said.Calls, llm.ToolCall{ID: c.ID, Name: c.Tool, Arguments: string(c.Params), Signature: c.Signature})
				result.Role, result.CallID = llm.Tool, c.ID
			}
			results = append(results, result)
		}
		if p == native {
			said.Content = inert(s.Speak)
		}
		messages = append(append(messages, said), results...)
	}
	return messages
}

var toolHint = regexp.MustCompile(`; tools: [\w, ]+(\]\n)|^\[tools: [\w, ]+\]\n`)

// asTalk gives a turn without its calls. What was read comes from the user, and what was done last stands as the answer.
func (x exchange) asTalk() (messages []llm.Message) {
	add := func(role llm.Role, text string) {
		if text != "" {
			messages = append(messages, llm.Message{Role: role, Content: inert(toolHint.ReplaceAllString(text, "$1"))})
		}
	}
	add(llm.User, x.User)
	for i, s := range x.Steps {
		add(llm.User, s.Prompt)
		if len(s.Calls) == 0 {
			add(llm.Assistant, cmp.Or(s.Raw, s.Speak))
		} else if result := s.Calls[len(s.Calls)-1].Result; x.isOver && i == len(x.Steps)-1 {
			add(llm.Assistant, result)
		} else {
			add(llm.User, `"""`+"\n"+result+"\n"+`"""`)
		}
	}
	return messages
}

// written gives a step as a model would have written it.
func (s step) written(tools toolbox, p protocol) string {
	if len(s.Calls) == 0 {
		return s.Speak
	}
	if p == brief {
		return fmt.Sprintf(`{%q:%s}`, s.Calls[0].Tool, s.Calls[0].Params)
	}
	written := struct {
		Actions []act.Call `json:"actions"`
		Speak   string     `json:"speak"`
		Done    bool       `json:"done"`
	}{Speak: s.Speak, Done: !slices.ContainsFunc(s.Calls, tools.reads)}
	for _, c := range s.Calls {
		written.Actions = append(written.Actions, c.Call)
	}
	data, _ := json.Marshal(written) // the parameters were checked when they were parsed
	return string(data)
}

// alternating joins the user's messages that follow each other, which some chat templates refuse.
func alternating(messages []llm.Message) (joined []llm.Message) {
	for _, m := range messages {
		n := len(joined)
		if n > 0 && m.Role == llm.User && joined[n-1].Role == llm.User {
			joined[n-1].Content += "\n" + m.Content
		} else {
			joined = append(joined, m)
		}
	}
	return joined
}
