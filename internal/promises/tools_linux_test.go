package promises

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"testing"
)

type tool struct {
	Name       string            `json:"name"`
	Aliases    []string          `json:"aliases,omitempty"`
	Renamed    map[string]string `json:"renamed,omitempty"` // other names for its parameters
	UserOnly   bool              `json:"user_only,omitempty"`
	Parameters schema            `json:"parameters"`
}

// schema is the part of a JSON schema that decides which calls are accepted.
type schema struct {
	Type       kinds             `json:"type,omitempty"`
	Properties map[string]schema `json:"properties,omitempty"`
	Required   []string          `json:"required,omitempty"`
	Items      *schema           `json:"items,omitempty"`
	Enum       []string          `json:"enum,omitempty"`
	Minimum    *float64          `json:"minimum,omitempty"`
	Maximum    *float64          `json:"maximum,omitempty"`
	MinLength  *float64          `json:"minLength,omitempty"`
	MaxLength  *float64          `json:"maxLength,omitempty"`
}

func (j *jarvis) tools() []tool { return decode[[]tool](j.t, j.must("tools", "--json")) }

func TestEveryToolTakesTheCallsThatItTook(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		j := newJarvis(t)
		byName := map[string]tool{}
		for _, now := range j.tools() {
			for _, name := range append(now.Aliases, now.Name) {
				byName[name] = now
			}
		}
		for _, then := range recorded[[]tool](t, r, "tools.json") {
			for _, name := range append(then.Aliases, then.Name) {
				now, found := byName[name]
				if !found {
					t.Errorf("the tool %s is gone", name)
					continue
				}
				if now.UserOnly && !then.UserOnly {
					t.Errorf("the model may no longer call %s", name)
				}
				for _, refusal := range now.Parameters.refusals(then.Parameters, name) {
					t.Error(refusal)
				}
			}
			for other, own := range then.Renamed {
				j.checkOtherName(then.Name, other, own)
			}
		}
	})
}

// checkOtherName gives a parameter a value of the wrong type by each of its names, so that nothing runs, and compares the complaints.
func (j *jarvis) checkOtherName(tool, other, own string) {
	got, _, _ := j.run("do", tool, fmt.Sprintf(`{%q:{}}`, other))
	want, _, _ := j.run("do", tool, fmt.Sprintf(`{%q:{}}`, own))
	if got != want {
		j.t.Errorf("%s no longer takes %s for %s: %s", tool, other, own, got)
	}
}

// refusals lists what an earlier schema accepted and this one does not.
func (s schema) refusals(then schema, path string) []string {
	var found []string
	refuse := func(format string, name string) { found = append(found, path+": "+fmt.Sprintf(format, name)) }
	for _, kind := range missing(then.Type, s.Type) {
		refuse("it no longer takes the type %s", kind)
	}
	for _, name := range missing(s.Required, then.Required) {
		refuse("%s is now required", name)
	}
	if s.Enum != nil && then.Enum == nil {
		refuse("it now takes only %s", fmt.Sprint(s.Enum))
	} else if s.Enum != nil {
		for _, value := range missing(then.Enum, s.Enum) {
			refuse("it no longer takes %s", value)
		}
	}
	if raised(then.Minimum, s.Minimum) || raised(then.MinLength, s.MinLength) {
		refuse("its %s limit is tighter", "lower")
	}
	if lowered(then.Maximum, s.Maximum) || lowered(then.MaxLength, s.MaxLength) {
		refuse("its %s limit is tighter", "upper")
	}
	for _, name := range slices.Sorted(maps.Keys(then.Properties)) {
		if now, kept := s.Properties[name]; kept {
			found = append(found, now.refusals(then.Properties[name], path+"."+name)...)
		} else {
			refuse("%s is gone", name)
		}
	}
	if then.Items != nil && s.Items != nil {
		found = append(found, s.Items.refusals(*then.Items, path+"[]")...)
	}
	return found
}

func raised(then, now *float64) bool { return now != nil && (then == nil || *now > *then) }

func lowered(then, now *float64) bool { return now != nil && (then == nil || *now < *then) }

// missing lists those of the wanted that are not there.
func missing(wanted, there []string) []string {
	return slices.DeleteFunc(slices.Clone(wanted), func(name string) bool { return slices.Contains(there, name) })
}

// kinds are the types of a schema, which JSON writes as one name or as a list.
type kinds []string

func (k *kinds) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		data = fmt.Appendf(nil, "[%s]", data)
	}
	return json.Unmarshal(data, (*[]string)(k))
}
