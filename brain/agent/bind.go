package agent

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/google/jsonschema-go/jsonschema"

	"jarvis/act"
	"jarvis/internal/ability"
	"jarvis/internal/base/spoken"
)

// bound gives a tool's parameters as a small model may fill them. Left free, it makes up paths, times and amounts.
func bound(tool act.Tool, o offer) *jsonschema.Schema {
	params := plain(tool)
	settled, value, _ := strings.Cut(o.settled[tool.Name], "=")
	for name, property := range maps.Clone(params.Properties) {
		isRequired := slices.Contains(params.Required, name)
		values, isBound := candidates(tool, name, property, o.request)
		if name == settled {
			values, isBound = []any{value}, true
		}
		switch {
		case name == settled && property.Type == "boolean":
			params.Properties[name] = &jsonschema.Schema{Enum: []any{true}}
		case slices.Contains(tool.Traits.Subtle, name) || (isBound && len(values) == 0 && !isRequired):
			delete(params.Properties, name)
		case len(values) > 0:
			params.Properties[name] = &jsonschema.Schema{Enum: values}
		}
		if len(values) == 1 && !isRequired && params.Properties[name] != nil {
			params.Required = append(slices.Clone(params.Required), name)
		}
	}
	isGone := func(name string) bool { return params.Properties[name] == nil }
	params.PropertyOrder = slices.DeleteFunc(slices.Clone(params.PropertyOrder), isGone)
	params.AdditionalProperties = nothing()
	return params
}

// determined gives the one call that an offer leaves possible, for which the model need not be asked.
func (b toolbox) determined(o offer) (c call, isOnly bool) {
	if !o.required || len(o.tools) != 1 || !isDescribed(o.tools[0]) {
		return c, false
	}
	params, values := bound(b.named(o.tools[0]), o), map[string]any{}
	for name, property := range params.Properties {
		if len(property.Enum) != 1 {
			return c, false
		}
		values[name] = property.Enum[0]
	}
	data, _ := json.Marshal(values) // they are texts and numbers
	return newCall("", o.tools[0], data, ""), true
}

var fileName = regexp.MustCompile(`[\w~/\\.:-]*\w\.[A-Za-z]\w{1,3}\b`)

// candidates are the values that a request gives for a parameter, if it is of a kind that can be read there.
func candidates(tool act.Tool, name string, property *jsonschema.Schema, request string) (values []any, isBound bool) {
	r, isRequired := ability.Answer(request, time.Now), slices.Contains(tool.Parameters.Required, name)
	switch {
	case !isDescribed(tool.Name):
		return nil, false
	case property.Type == "boolean":
	case name == "seconds":
		if seconds, found := spoken.FindDuration(request); found {
			values = []any{seconds}
		}
	case name == "at" || name == "when":
		if _, words := r.TakeWhen(); words != "" {
			values = []any{words}
		}
	case name == "path" || name == "script_path" || (name == "from" && tool.Traits.Does != 0):
		for _, file := range fileName.FindAllString(request, mostClauses) {
			values = append(values, fromHome(file))
		}
	case name == "place":
		_, when := r.TakeWhen()
		if place := r.TakePlace(); place != strings.ToLower(place) {
			return []any{place}, true
		}
		values = slices.DeleteFunc(names(request, true), func(v any) bool { return strings.Contains(when, fmt.Sprint(v)) })
	case slices.Contains(tool.Traits.Named, name):
		values = names(request, !isRequired)
	case isRequired || (property.Type == "string" && property.Enum == nil):
		return nil, false
	case property.Enum != nil:
		values = slices.DeleteFunc(slices.Clone(property.Enum), func(v any) bool {
			return !slices.ContainsFunc(r.Tokens, func(t spoken.Token) bool { return v == t.Word })
		})
	default:
		return nil, !slices.ContainsFunc(r.Tokens, func(t spoken.Token) bool {
			_, isNumber := spoken.ParseNumber([]spoken.Token{t})
			return isNumber
		})
	}
	return values, true
}

// fromHome writes a path as the lessons do.
func fromHome(file string) string {
	if strings.ContainsAny(file[:2], `~/\:`) {
		return file
	}
	return "~/" + file
}

// names lists the short runs of words that may be a name: those in capitals if there are any, or if only those will do.
func names(request string, onlyCapitals bool) []any {
	const longest, mostWords = 3, 30
	words := strings.Fields(request)
	words = words[:min(len(words), mostWords)]
	var all, capitalised []any
	for from := range words {
		isCapitalised := from > 0
		for to := from; to < min(len(words), from+longest); to++ {
			name, last := strings.Trim(strings.Join(words[from:to+1], " "), `"“”,.?!`), strings.Trim(words[to], `"“”,.?!`)
			if last == "" || little.MatchString(words[from]) || (from == 0 && opensAnOrder.MatchString(words[0])) {
				break
			}
			isCapitalised = isCapitalised && unicode.IsUpper([]rune(last)[0])
			if little.MatchString(last) {
				continue
			}
			if all = append(all, name); isCapitalised {
				capitalised = append(capitalised, name)
			}
		}
	}
	if len(capitalised) > 0 || onlyCapitals {
		return capitalised
	}
	return all
}
