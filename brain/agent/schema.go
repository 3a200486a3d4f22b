package agent

import (
	"encoding/json"

	"github.com/google/jsonschema-go/jsonschema"

	"jarvis/act"
	"jarvis/brain/llm"
)

// plain is a tool's schema without the lengths, which would make a huge grammar; the gate checks them anyway.
func plain(tool act.Tool) *jsonschema.Schema {
	params := tool.Parameters.CloneSchemas()
	for _, property := range params.Properties {
		property.MaxLength = nil
		if len(property.AnyOf) == 2 && property.AnyOf[0].Type == "string" {
			property.Type, property.AnyOf = "string", nil
		}
	}
	return params
}

func functions(tools []act.Tool) (all []llm.Function) {
	for _, tool := range tools {
		params := plain(tool)
		params.AdditionalProperties = nil
		for _, property := range params.Properties {
			property.MinLength, property.Minimum, property.Maximum = nil, nil, nil
		}
		data, _ := json.Marshal(params) // a schema always encodes
		all = append(all, llm.Function{Name: tool.Name, Description: tool.Description, Parameters: data})
	}
	return all
}

// schema binds the model to the calls that are on offer.
func schema(tools []act.Tool, o offer, think bool) json.RawMessage {
	object := func(order []string, properties ...*jsonschema.Schema) *jsonschema.Schema {
		s := &jsonschema.Schema{Type: "object", Required: order, PropertyOrder: order, Properties: map[string]*jsonschema.Schema{},
			AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}}}
		for i, name := range order {
			s.Properties[name] = properties[i]
		}
		return s
	}
	text := func(most int) *jsonschema.Schema { return &jsonschema.Schema{Type: "string", MaxLength: &most} }
	actions := &jsonschema.Schema{Type: "array", Items: &jsonschema.Schema{}, MaxItems: new(o.most())}
	add := func(name string, params *jsonschema.Schema) {
		tool := &jsonschema.Schema{Type: "string", Enum: []any{name}}
		actions.Items.AnyOf = append(actions.Items.AnyOf, object([]string{"tool", "params"}, tool, params))
	}
	for _, tool := range tools {
		if o.has(tool.Name) {
			add(tool.Name, plain(tool))
		}
	}
	if o.required {
		add(moreTools, object(nil))
		actions.MinItems = new(1)
	}
	if actions.Items.AnyOf == nil { // llama-server takes no empty schema
		actions.Items, actions.MaxItems = &jsonschema.Schema{Type: "string"}, new(0)
	}
	order := []string{"think", "actions", "speak", "done"}
	properties := []*jsonschema.Schema{text(300), actions, text(500), {Type: "boolean"}}
	if !think {
		order, properties = order[1:], properties[1:]
	}
	data, _ := json.Marshal(object(order, properties...))
	return data
}
