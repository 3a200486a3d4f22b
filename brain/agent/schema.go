package agent

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"jarvis/act"
	"jarvis/brain/llm"
)

// deepest is how far a schema is followed, which ends one that refers to itself.
const deepest = 6

// plain is a tool's schema as any server takes it. llama.cpp's grammar resolves a reference from the root of the whole
// request, takes only some patterns, and grows huge with a length; the gate, or the tool's own server, checks all of those.
func plain(tool act.Tool) *jsonschema.Schema {
	params := simplified(tool.Parameters, tool.Parameters, deepest)
	params.Type = "object"
	if params.Properties == nil { // LM Studio and OpenAI refuse an object without them
		params.Properties = map[string]*jsonschema.Schema{}
	}
	return params
}

func simplified(s, root *jsonschema.Schema, depth int) *jsonschema.Schema {
	switch {
	case s == nil || depth == 0:
		return &jsonschema.Schema{Type: "string"}
	case s.Ref != "":
		name := s.Ref[strings.LastIndex(s.Ref, "/")+1:]
		return simplified(cmp.Or(root.Defs[name], root.Definitions[name]), root, depth-1)
	case len(s.AllOf) > 0 && s.Type == "":
		return simplified(s.AllOf[0], root, depth-1)
	case len(s.AnyOf) == 2 && s.AnyOf[0].Type == "string":
		return simplified(s.AnyOf[0], root, depth)
	}
	simple := &jsonschema.Schema{
		Type: s.Type, Types: s.Types, Description: s.Description, Enum: s.Enum, Const: s.Const, Required: s.Required,
		PropertyOrder: s.PropertyOrder, Minimum: s.Minimum, Maximum: s.Maximum, MinLength: s.MinLength,
	}
	for _, choice := range slices.Concat(s.AnyOf, s.OneOf) {
		simple.AnyOf = append(simple.AnyOf, simplified(choice, root, depth-1))
	}
	if s.Items != nil || s.Type == "array" {
		simple.Items = simplified(s.Items, root, depth-1)
	}
	if s.Properties != nil {
		simple.Properties, simple.AdditionalProperties = map[string]*jsonschema.Schema{}, nothing()
	}
	for name, property := range s.Properties {
		simple.Properties[name] = simplified(property, root, depth-1)
	}
	if simple.Type == "" && simple.Types == nil && simple.AnyOf == nil && simple.Enum == nil && simple.Const == nil && s.Properties == nil {
		simple.Types = []string{"string", "number", "boolean", "object", "array"} // llama-server takes no empty schema
	}
	return simple
}

func nothing() *jsonschema.Schema { return &jsonschema.Schema{Not: &jsonschema.Schema{}} }

func functions(tools []act.Tool, o offer) (all []llm.Function) {
	for _, tool := range tools {
		params := plain(tool)
		params.AdditionalProperties = nil
		for _, property := range params.Properties {
			property.MinLength, property.Minimum, property.Maximum, property.AdditionalProperties = nil, nil, nil, nil
		}
		data, _ := json.Marshal(params) // a schema always encodes
		if o.has(tool.Name) {
			all = append(all, llm.Function{Name: tool.Name, Description: tool.Description, Parameters: data})
		}
	}
	return all
}

func object(order []string, properties ...*jsonschema.Schema) *jsonschema.Schema {
	s := &jsonschema.Schema{
		Type: "object", Required: order, PropertyOrder: order, Properties: map[string]*jsonschema.Schema{}, AdditionalProperties: nothing(),
	}
	for i, name := range order {
		s.Properties[name] = properties[i]
	}
	return s
}

// mostCalls may stand in one step.
const mostCalls = 8

// schema binds a step of the json protocol.
func schema(tools []act.Tool, think bool) json.RawMessage {
	actions := &jsonschema.Schema{Type: "array", Items: &jsonschema.Schema{}, MaxItems: new(mostCalls)}
	for _, tool := range tools {
		name := &jsonschema.Schema{Type: "string", Enum: []any{tool.Name}}
		actions.Items.AnyOf = append(actions.Items.AnyOf, object([]string{"tool", "params"}, name, plain(tool)))
	}
	order := []string{"think", "actions", "speak", "done"}
	properties := []*jsonschema.Schema{{Type: "string", MaxLength: new(300)}, actions, {Type: "string"}, {Type: "boolean"}}
	if !think {
		order, properties = order[1:], properties[1:]
	}
	data, _ := json.Marshal(object(order, properties...))
	return data
}

// briefSchema binds a small model to one of the calls that are on offer, with only the parameters that it can be trusted with.
func briefSchema(tools []act.Tool, o offer) json.RawMessage {
	var choices jsonschema.Schema
	for _, tool := range tools {
		if !o.has(tool.Name) {
			continue
		}
		params := bound(tool, o)
		choices.AnyOf = append(choices.AnyOf, object([]string{tool.Name}, params))
	}
	if !o.required {
		choices.AnyOf = append(choices.AnyOf, object([]string{chat}, object(nil)))
	}
	data, _ := json.Marshal(&choices)
	return data
}
