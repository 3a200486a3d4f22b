package llm

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"strings"
	"time"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/packages/param"

	"jarvis/internal/base/loopback"
)

// Endpoint is an OpenAI-compatible server.
type Endpoint struct {
	URL, Key, Model string
	Native          bool   // call tools as functions, not in the json protocol
	Context         int    // in tokens
	Preset          string // "ollama", "gemini" and so on, for their quirks

	managed *instance
}

// Managed reports whether this is the llama-server that Jarvis runs itself.
func (e Endpoint) Managed() bool { return e.managed != nil }

// Role is who a message is from.
type Role string

// The roles.
const (
	System    Role = "system"
	User      Role = "user"
	Assistant Role = "assistant"
	Tool      Role = "tool"
)

// Message is one entry of the conversation.
type Message struct {
	Role    Role
	Content string
	PNG     []byte     // a picture from the user
	Calls   []ToolCall // the assistant's
	CallID  string     // the call that a tool's message answers
}

// ToolCall is a native function call.
type ToolCall struct {
	ID, Name, Arguments string
	Signature           string // Gemini's, which must go back to it unchanged
}

// Function is a tool that may be called natively.
type Function struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Parameters  json.RawMessage `json:"parameters"`
}

// Request asks for one reply.
type Request struct {
	Messages    []Message
	Schema      json.RawMessage // binds the reply, if set
	Functions   []Function
	Temperature float64
	MaxTokens   int
	// Text is told the reply so far, as it grows. An error from it ends the request.
	Text func(soFar string) error
}

// silence is how long a server may send nothing. A stream that moves has no limit; reading a prompt on a CPU is slow.
const silence = 5 * time.Minute

// OnThisMachine reports whether an address is on loopback.
func OnThisMachine(address string) bool { return loopback.Has(address) }

// Chat returns the model's reply. Ending ctx closes the stream, which stops the generation.
func (e Endpoint) Chat(ctx context.Context, r Request) (Reply, error) {
	options, err := e.options()
	if err != nil {
		return Reply{}, err
	}
	if e.managed != nil {
		defer e.managed.hold()()
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(silence, func() { cancel(replies.Say("silent").Int("minutes", int(silence.Minutes())).Err()) })
	defer watchdog.Stop()

	service := openai.NewChatCompletionService(options...)
	stream := service.NewStreaming(ctx, e.params(r))
	defer stream.Close()
	var reply assembly
	for stream.Next() {
		watchdog.Reset(silence)
		err := reply.add(stream.Current().RawJSON())
		if err == nil && r.Text != nil {
			err = r.Text(reply.Text)
		}
		if err != nil {
			return reply.Reply, err
		}
	}
	return reply.Reply, cmp.Or(context.Cause(ctx), e.explain(stream.Err()))
}

func (e Endpoint) params(r Request) openai.ChatCompletionNewParams {
	params := openai.ChatCompletionNewParams{
		Model:       e.Model,
		Temperature: openai.Float(r.Temperature),
		MaxTokens:   openai.Int(int64(r.MaxTokens)),
	}
	params.StreamOptions.IncludeUsage = openai.Bool(true)
	if e.Preset == "ollama" {
		params.ReasoningEffort = "none"
	}
	if r.Schema != nil {
		schema := openai.ResponseFormatJSONSchemaJSONSchemaParam{Name: "step", Schema: r.Schema}
		params.ResponseFormat.OfJSONSchema = &openai.ResponseFormatJSONSchemaParam{JSONSchema: schema}
	}
	for _, f := range r.Functions {
		params.Tools = append(params.Tools, openai.ChatCompletionFunctionTool(param.Override[openai.FunctionDefinitionParam](f)))
	}
	for _, m := range r.Messages {
		params.Messages = append(params.Messages, e.message(m))
	}
	return params
}

func (e Endpoint) message(m Message) openai.ChatCompletionMessageParamUnion {
	switch {
	case m.Role == System:
		return openai.SystemMessage(m.Content)
	case m.Role == Tool:
		return openai.ToolMessage(m.Content, m.CallID)
	case m.PNG != nil:
		address := "data:image/png;base64," + base64.StdEncoding.EncodeToString(m.PNG)
		picture := openai.ImageContentPart(openai.ChatCompletionContentPartImageImageURLParam{URL: address})
		return openai.UserMessage([]openai.ChatCompletionContentPartUnionParam{picture, openai.TextContentPart(m.Content)})
	case m.Role == User:
		return openai.UserMessage(m.Content)
	}
	message := openai.ChatCompletionAssistantMessageParam{}
	if m.Content != "" || m.Calls == nil {
		message.Content.OfString = openai.String(m.Content)
	}
	for i, call := range m.Calls {
		wire := wireCall{ID: call.ID, Type: "function"}
		wire.Function.Name, wire.Function.Arguments = call.Name, call.Arguments
		wire.Extra.Google.Signature = call.Signature
		if call.Signature == "" && i == 0 && e.Preset == "gemini" { // a call that Gemini did not make, such as the reflex's
			wire.Extra.Google.Signature = "skip_thought_signature_validator"
		}
		message.ToolCalls = append(message.ToolCalls, param.Override[openai.ChatCompletionMessageToolCallUnionParam](wire))
	}
	return openai.ChatCompletionMessageParamUnion{OfAssistant: &message}
}

// base accepts a server's address with or without its usual path.
func (e Endpoint) base() string {
	base := strings.TrimSuffix(strings.TrimRight(e.URL, "/"), "/chat/completions")
	if strings.Count(base, "/") == 2 {
		base += "/v1"
	}
	return base + "/"
}
