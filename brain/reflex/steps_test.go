package reflex

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"jarvis/act"
	"jarvis/internal/ability"
)

// inWindow is a reflex before a window with controls of these names.
func inWindow(t *testing.T, names ...string) *Reflex {
	r := load(t)
	r.Holds = func(_ context.Context, _ string, slots ability.Slots) bool {
		return slices.Contains(names, cmp.Or(slots["name"], slots["field"], slots["list"], slots["option"]))
	}
	return r
}

// brief gives each call's tool, and its texts in the order of their names.
func brief(c Command) string {
	var calls []string
	for _, call := range c.Calls {
		var params slotValues
		json.Unmarshal(call.Params, &params)
		words := []string{call.Tool}
		for _, name := range slices.Sorted(maps.Keys(params)) {
			words = append(words, params.texts()[name])
		}
		calls = append(calls, strings.Join(words, ":"))
	}
	return strings.Join(calls, " ")
}

func TestASentenceIsPartedIntoStepsButNotInANameOrAText(t *testing.T) {
	t.Parallel()
	r := inWindow(t, "city", "last name", "Save and submit", "save and continue")
	for text, want := range map[string]string{
		"Tick Remember me and Subscribe, then press Save.": "set_checkbox:Remember me and Subscribe click_element:save",
		"put Pune in the city field and submit":            "fill_field:city field:Pune submit_form",
		"please put Pune in city and Rao in last name":     "fill_field:city:Pune fill_field:last name:Rao",
		"put salt and pepper in the notes box":             "fill_field:notes box:salt and pepper",
		"type I am in the garden in the sign in box":       "fill_field:sign in box:I am in the garden",
		"type I left it in the car":                        "type_text:I left it in the car",
		"type Dear Sam, click here to unsubscribe":         "type_text:Dear Sam, click here to unsubscribe",
		`type "copy and paste" and press enter`:            "type_text:copy and paste hotkey:enter",
		"click Save and submit":                            "click_element:Save and submit",
		"click Edit, then save and continue":               "click_element:Edit click_element:save and continue",
		"save and continue":                                "click_element:save and continue",
		"fill in city with Pune and last name with Rao":    "fill_field:city:Pune fill_field:last name:Rao",
		"Under Billing, click Edit.":                       "click_element:Edit under Billing",
		"where it says city, type Pune":                    "fill_field:city:Pune",
		"in the morning type up the notes":                 "",
		"in step 2, put Pune in the city field":            "fill_field:city field in step 2:Pune",
		"put Pune in as city":                              "fill_field:city:Pune",
		"type tea in the search box in the top bar":        "fill_field:search box in the top bar:tea",
		"click Edit and submit":                            "click_element:Edit submit_form",
		"click Options and turn on tracking":               "click_element:Options set_checkbox:tracking",
		"select all, copy, next tab, paste and save":       "shortcut:select_all shortcut:copy shortcut:next_tab shortcut:paste shortcut:save",
		"click OK and tell me a joke":                      "",
		"turn on tracking":                                 "",
	} {
		if got, _ := r.Match(t.Context(), text); brief(got) != want {
			t.Errorf("%q is %s", text, brief(got))
		}
	}
}

func TestALaterStepIsReadAgainWhenItsTurnComes(t *testing.T) {
	t.Parallel()
	command, _ := inWindow(t).Match(t.Context(), "click Next and type Acme in company")
	for shown, want := range map[string]string{"company": "fill_field:company:Acme", "other": "type_text:Acme in company"} {
		got := inWindow(t, shown).Reread(t.Context(), command.Calls[1])
		if brief(Command{Calls: []act.Call{got}}) != want {
			t.Errorf("with a field called %s it is %s", shown, got)
		}
	}
}

func TestOverheardWordsCountOnlyIfTheyAreSurelyACommand(t *testing.T) {
	t.Parallel()
	r := load(t)
	for text, want := range map[string]bool{
		"Click Save.": true, "Set a timer for five minutes.": true, "Set a time of four minutes.": false,
		"Listen to your mother.": false, "Remember that I love you.": false, "Good morning!": false,
	} {
		if got, isCommand := r.MatchOverheard(t.Context(), Command{}, text); isCommand != want {
			t.Errorf("%q is %s", text, brief(got))
		}
	}
}
