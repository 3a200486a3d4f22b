package llm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"strings"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
)

// Endpoint is an OpenAI-compatible server.
type Endpoint struct {
	URL   string
	Key   string
	Model string

	died func() error // set for the managed server
}

// Role is who a message is from.
type Role string

// The roles.
const (
	System    Role = "system"
	User      Role = "user"
	Assistant Role = "assistant"
)

// Message is one entry of the conversation.
type Message struct {
	Role    Role
	Content string
}

// Request asks for one reply that fits a JSON schema.
type Request struct {
	Messages    []Message
	Schema      json.RawMessage
	Temperature float64
	MaxTokens   int
}

// OnThisMachine reports whether an address is on loopback.
func OnThisMachine(address string) bool {
	u, err := url.Parse(address)
	if err != nil {
		return false
	}
	ip, err := netip.ParseAddr(u.Hostname())
	return u.Hostname() == "localhost" || (err == nil && ip.IsLoopback())
}

// Chat returns the model's reply. Ending ctx closes the stream, which stops the generation.
func (e Endpoint) Chat(ctx context.Context, r Request) (string, error) {
	if e.Key != "" && !strings.HasPrefix(e.URL, "https://") && !OnThisMachine(e.URL) {
		return "", errors.New("an API key leaves this machine only over HTTPS; change [model] url")
	}
	params := openai.ChatCompletionNewParams{Model: e.Model, Temperature: openai.Float(r.Temperature), MaxTokens: openai.Int(int64(r.MaxTokens))}
	params.ResponseFormat.OfJSONSchema = &openai.ResponseFormatJSONSchemaParam{
		JSONSchema: openai.ResponseFormatJSONSchemaJSONSchemaParam{Name: "step", Schema: r.Schema},
	}
	for _, m := range r.Messages {
		switch m.Role {
		case System:
			params.Messages = append(params.Messages, openai.SystemMessage(m.Content))
		case User:
			params.Messages = append(params.Messages, openai.UserMessage(m.Content))
		case Assistant:
			params.Messages = append(params.Messages, openai.AssistantMessage(m.Content))
		}
	}
	// The service is made by itself, since the whole client would pick up OPENAI_API_KEY and send it to this server.
	options := []option.RequestOption{option.WithBaseURL(e.base()), option.WithMaxRetries(1)}
	if e.Key != "" {
		options = append(options, option.WithAPIKey(e.Key))
	}
	service := openai.NewChatCompletionService(options...)
	stream := service.NewStreaming(ctx, params)
	defer stream.Close()
	var reply strings.Builder
	for stream.Next() {
		if choices := stream.Current().Choices; len(choices) > 0 {
			reply.WriteString(choices[0].Delta.Content)
		}
	}
	return reply.String(), e.explain(ctx, stream.Err())
}

// base accepts a server's address with or without its usual path.
func (e Endpoint) base() string {
	base := strings.TrimSuffix(strings.TrimRight(e.URL, "/"), "/chat/completions")
	if strings.Count(base, "/") == 2 {
		base += "/v1"
	}
	return base + "/"
}

func (e Endpoint) explain(ctx context.Context, err error) error {
	var refusal *openai.Error
	switch {
	case err == nil || ctx.Err() != nil:
		return ctx.Err()
	case errors.As(err, &refusal):
		return fmt.Errorf("the model's server answered %d: %s", refusal.StatusCode, refusal.Message)
	case e.died != nil:
		if cause := e.died(); cause != nil {
			return cause
		}
	}
	return fmt.Errorf("the model's server at %s is not answering; start it, or change [model] url (%w)", e.URL, err)
}
