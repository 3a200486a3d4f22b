package act

import (
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// Words is a parameter that takes one text or a list of them.
type Words []string

// UnmarshalJSON implements json.Unmarshaler.
func (w *Words) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	return json.Unmarshal(data, (*[]string)(w))
}

// schemaOf panics for a struct that has no schema, which is a fault in a tool's declaration.
func schemaOf[P any]() *jsonschema.Schema {
	texts := &jsonschema.Schema{Type: "array", Items: &jsonschema.Schema{Type: "string"}}
	schema, err := jsonschema.For[P](&jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[Words](): {AnyOf: []*jsonschema.Schema{{Type: "string"}, texts}},
	}})
	if err != nil {
		panic(err)
	}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[P]()) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		property := schema.Properties[name]
		if property == nil {
			continue
		}
		if len(property.Types) == 2 { // a pointer or a slice; leaving it out serves in place of null
			property.Type, property.Types = property.Types[1], nil
		}
		low, high := bound(field, "min"), bound(field, "max")
		if property.Type != "string" {
			property.Minimum, property.Maximum = low, high
		} else if choices, ok := field.Tag.Lookup("enum"); ok {
			for choice := range strings.SplitSeq(choices, ",") {
				property.Enum = append(property.Enum, choice)
			}
		} else {
			if low == nil && slices.Contains(schema.Required, name) {
				property.MinLength = new(1)
			}
			if high != nil {
				property.MaxLength = new(int(*high))
			}
		}
	}
	return schema
}

func bound(field reflect.StructField, tag string) *float64 {
	value, err := strconv.ParseFloat(field.Tag.Get(tag), 64)
	if err != nil {
		return nil
	}
	return &value
}

// validatorPath is how the validator says where it was: "validating root: validating /properties/x: ".
var validatorPath = regexp.MustCompile(`validating (root: |/properties/)`)

func decode[P any](schema *jsonschema.Schema, renamed map[string]string, raw json.RawMessage) (P, error) {
	var params P
	var instance map[string]any // the validator works on plain JSON values
	if err := json.Unmarshal(raw, &instance); err != nil {
		return params, replies.Say("not_an_object").Because(err).Err()
	}
	for other, name := range renamed {
		if value, used := instance[other]; used && instance[name] == nil {
			instance[name] = value
			delete(instance, other)
		}
	}
	resolved, err := schema.Resolve(nil)
	if err != nil {
		return params, err
	}
	if err := resolved.Validate(instance); err != nil {
		message := strings.ReplaceAll(validatorPath.ReplaceAllString(err.Error(), ""), ".000000", "")
		if runes := []rune(message); len(runes) > 240 { // it quotes the whole value
			message = string(runes[:100]) + "…" + string(runes[len(runes)-100:])
		}
		return params, replies.Say("bad_parameters").Text("fault", message).Err()
	}
	// Through the checked value, so that 5.0 is a whole number and a repeated key cannot slip past the check.
	raw, err = json.Marshal(instance)
	if err == nil {
		err = json.Unmarshal(raw, &params)
	}
	return params, err
}

// Signature is the tool in brief, such as "set_timer(seconds, label?)".
func (t Tool) Signature() string {
	var params []string
	for _, name := range t.Parameters.PropertyOrder {
		param := name
		if !slices.Contains(t.Parameters.Required, name) {
			param += "?"
		}
		if choices := t.Parameters.Properties[name].Enum; choices != nil {
			param += ": " + strings.ReplaceAll(strings.Trim(fmt.Sprint(choices), "[]"), " ", "|")
		}
		params = append(params, param)
	}
	return t.Name + "(" + strings.Join(params, ", ") + ")"
}
