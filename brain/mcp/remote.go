package mcp

import (
	"context"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"jarvis/act"
	"jarvis/internal/base/config"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/traces"
)

const (
	callTime       = time.Minute
	maxDescription = 150     // in characters
	maxResult      = 1 << 20 // likewise
)

var notInName = regexp.MustCompile(`[^A-Za-z0-9_-]`)

// remote is one tool of a server.
type remote struct {
	session  *sdk.ClientSession
	server   string
	declared *sdk.Tool
}

// tool declares it to the gate.
func (r remote) tool(settings config.MCP) act.Tool {
	description := strings.Join(strings.Fields(r.declared.Description), " ")
	tool := act.Tool{
		Name:        notInName.ReplaceAllString(r.server+"_"+r.declared.Name, "_"),
		Description: act.Shorten(description, maxDescription),
		Risk:        r.risk(settings),
		Parameters:  r.parameters(),
		Traits:      act.Traits{Outside: true},
	}
	return tool.With(r.plan)
}

// risk is for the user to lower. What a server says of its own tools does not count.
func (r remote) risk(settings config.MCP) act.Risk {
	switch {
	case slices.Contains(settings.Low, r.declared.Name):
		return act.Low
	case slices.Contains(settings.Medium, r.declared.Name):
		return act.Medium
	}
	return act.High
}

func (r remote) parameters() *jsonschema.Schema {
	var schema jsonschema.Schema
	data, err := json.Marshal(r.declared.InputSchema)
	if err == nil {
		err = json.Unmarshal(data, &schema)
	}
	if err != nil {
		return &jsonschema.Schema{Type: "object"} // the server still checks its own
	}
	schema.PropertyOrder = slices.Sorted(maps.Keys(schema.Properties))
	return &schema
}

func (r remote) plan(_ context.Context, caller *act.Caller, params json.RawMessage) (act.Plan, error) {
	// Even a harmless tool takes its arguments out of Jarvis. As with a search, the user's own words give nothing away.
	risk := act.Low
	if caller.Tainted && !caller.Said(r.valuesOf(params)) {
		risk = act.Medium
	}
	return act.Plan{
		Risk:   risk,
		Ask:    replies.Ask("ask").Text("tool", r.declared.Name).Text("server", r.server),
		Detail: string(params),
		Run:    func(ctx context.Context) (act.Result, error) { return r.call(ctx, params) },
	}, nil
}

// valuesOf returns the text in some arguments, less the names of the declared parameters.
func (r remote) valuesOf(params json.RawMessage) string {
	var values map[string]json.RawMessage
	_ = json.Unmarshal(params, &values) // the gate has seen that they are an object
	var texts []string
	for name, value := range values {
		if r.parameters().Properties[name] == nil {
			texts = append(texts, name)
		}
		texts = append(texts, traces.TextOf(value))
	}
	return strings.Join(texts, " ")
}

func (r remote) call(ctx context.Context, params json.RawMessage) (act.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, callTime)
	defer cancel()
	result, err := r.session.CallTool(ctx, &sdk.CallToolParams{Name: r.declared.Name, Arguments: params})
	if err != nil {
		return act.Result{Outside: true}, replies.Say("no_answer").Text("server", r.server).Because(err).Err()
	}
	text := textOf(result)
	if result.IsError {
		return act.Result{Outside: true}, replies.Say("failed").Text("tool", r.declared.Name).Text("output", text).Err()
	}
	return act.Result{Text: text, Reply: lang.Text(act.Aloud(text))}, nil
}

// textOf leaves out pictures and other content that is not text.
func textOf(result *sdk.CallToolResult) string {
	var parts []string
	for _, content := range result.Content {
		if text, ok := content.(*sdk.TextContent); ok {
			parts = append(parts, text.Text)
		}
	}
	return act.Shorten(strings.Join(parts, "\n"), maxResult)
}
