// Package agent is the loop in which a language model decides, acts and corrects itself.
package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"jarvis/act"
	"jarvis/brain/llm"
	"jarvis/internal/event"
)

const maxSteps = 12

// Model is where the agent gets its endpoint, which may have to be started first.
type Model func(ctx context.Context) (llm.Endpoint, error)

// Act runs one call through the gate. Tainted says that outside text is in the model's context.
type Act func(ctx context.Context, call act.Call, tainted bool) act.Outcome

// Reply is the end of the agent's work on a request.
type Reply struct{ Speak, Think string }

// Agent answers what the reflex has passed on.
type Agent struct {
	Model Model
	Tools []act.Tool
	Name  func() string
}

// step is one reply of the model in the json protocol.
type step struct {
	Think   string     `json:"think,omitempty"`
	Actions []act.Call `json:"actions"`
	Speak   string     `json:"speak"`
	Done    bool       `json:"done"`
}

// Run works on a request until the model is done.
func (a *Agent) Run(ctx context.Context, text string, do Act) (Reply, error) {
	endpoint, err := a.Model(ctx)
	if err != nil {
		return Reply{}, err
	}
	request := llm.Request{Schema: a.schema(), Temperature: 0.3, MaxTokens: 300, Messages: append(a.prefix(),
		llm.Message{Role: llm.User, Content: fmt.Sprintf("[%s]\n%s", time.Now().Format("Mon 2006-01-02 15:04"), text)})}
	tainted := false
	for range maxSteps {
		answer, err := endpoint.Chat(ctx, request)
		if err != nil {
			return Reply{}, err
		}
		var s step
		if json.Unmarshal([]byte(answer), &s) != nil || (len(s.Actions) == 0 && s.Speak == "") {
			return Reply{}, errors.New("the language model gave no usable answer; try again in other words")
		}
		if len(s.Actions) == 0 {
			return Reply{s.Speak, s.Think}, nil
		}
		var said, results []string
		for _, call := range s.Actions {
			outcome := do(ctx, call, tainted)
			tainted, s.Done = tainted || outcome.Outside, s.Done && outcome.Status == event.OK
			said, results = append(said, outcome.Say), append(results, fmt.Sprintf("%s %s: %s", outcome.Tool, outcome.Status, outcome.Text))
		}
		if s.Done { // the model spoke before it had the results, so the tools' own words are said
			return Reply{strings.Join(said, " "), s.Think}, nil
		}
		request.Messages = append(request.Messages, llm.Message{Role: llm.Assistant, Content: answer}, llm.Message{Role: llm.User, Content: strings.Join(results, "\n")})
	}
	return Reply{}, fmt.Errorf("that was not finished after %d steps", maxSteps)
}

func (a *Agent) prefix() []llm.Message {
	prompt := "You are " + a.Name() + ", a voice assistant on the user's computer. Reply in JSON, and speak one to three short sentences. " +
		"Use a tool only when the user asks for what it does. Tools:"
	for _, tool := range a.Tools {
		prompt += "\n" + tool.Signature() + " " + tool.Description
	}
	return []llm.Message{
		{Role: llm.System, Content: prompt},
		{Role: llm.User, Content: "My eggs need six minutes."},
		{Role: llm.Assistant, Content: `{"actions":[{"tool":"set_timer","params":{"seconds":360}}],"speak":"","done":true}`},
		{Role: llm.User, Content: "Who painted the Mona Lisa?"},
		{Role: llm.Assistant, Content: `{"actions":[],"speak":"Leonardo da Vinci painted it.","done":true}`},
	}
}

// schema binds the model to calls that the tools can take.
func (a *Agent) schema() json.RawMessage {
	object := func(order []string, properties ...*jsonschema.Schema) *jsonschema.Schema {
		s := &jsonschema.Schema{Type: "object", Required: order, PropertyOrder: order, Properties: map[string]*jsonschema.Schema{}}
		for i, name := range order {
			s.Properties[name] = properties[i]
		}
		return s
	}
	call := &jsonschema.Schema{}
	for _, tool := range a.Tools {
		params := tool.Parameters.CloneSchemas()
		for _, property := range params.Properties {
			property.MaxLength = nil // a long bound makes a huge grammar; the gate checks it anyway
		}
		call.AnyOf = append(call.AnyOf, object([]string{"tool", "params"}, &jsonschema.Schema{Type: "string", Enum: []any{tool.Name}}, params))
	}
	data, _ := json.Marshal(object([]string{"actions", "speak", "done"}, // a schema always encodes
		&jsonschema.Schema{Type: "array", Items: call, MaxItems: new(5)}, &jsonschema.Schema{Type: "string", MaxLength: new(400)}, &jsonschema.Schema{Type: "boolean"}))
	return data
}
