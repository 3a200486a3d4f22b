package llm

import (
	"encoding/base64"
	"encoding/json"
	"net/http"
	"strings"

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
	Small           bool   // the model needs its choices narrowed, and its tasks taken step by step

	managed   *instance
	transport http.RoundTripper // nil for the network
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
	Prose       bool            // keeps the managed model from beginning with JSON
	Functions   []Function
	Temperature float64
	MaxTokens   int
	// Text is told the reply so far, as it grows. An error from it ends the request.
	Text func(soFar string) error
	// Slow is called if an outside server has sent nothing for a while. The request goes on.
	Slow func()
}

// thinkingTokens are for a model that counts its hidden reasoning towards the limit of its reply.
const thinkingTokens = 16_000

// OnThisMachine reports whether an address is on loopback.
func OnThisMachine(address string) bool { return loopback.Has(address) }

func (e Endpoint) params(r Request) openai.ChatCompletionNewParams {
	params := openai.ChatCompletionNewParams{Model: e.Model}
	if _, refused := refusedFields.Load(e.field("temperature")); !refused {
		params.Temperature = openai.Float(r.Temperature)
	}
	switch _, refused := refusedFields.Load(e.field("max_tokens")); {
	case e.managed != nil:
		params.MaxTokens = openai.Int(int64(r.MaxTokens))
	case refused:
		params.MaxCompletionTokens = openai.Int(int64(r.MaxTokens + thinkingTokens))
	case e.Preset == "gemini" || !OnThisMachine(e.URL):
		params.MaxTokens = openai.Int(int64(r.MaxTokens + thinkingTokens))
	default: // a small context may have no room for more
		params.MaxTokens = openai.Int(int64(r.MaxTokens))
	}
	if r.Prose && e.managed != nil {
		params.SetExtraFields(map[string]any{"grammar": `root ::= [^{<[\n ] [^\x00]*`})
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
