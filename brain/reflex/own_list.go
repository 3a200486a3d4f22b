package reflex

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"jarvis/act"
	"jarvis/internal/base/lang"
)

// Taught is one of the user's own commands, as a list shows it.
type Taught struct {
	Phrase string   `json:"phrase"` // by which it is removed
	Say    []string `json:"say"`
	Does   string   `json:"does"`
}

// List gives the commands that have no fault.
func (o *Own) List() (list []Taught) {
	for _, c := range o.current() {
		does := Describe(c.calls(nil))
		if c.Run != nil {
			does = strings.Join(c.Run, " ")
		}
		list = append(list, Taught{Phrase: placeholder.ReplaceAllString(c.Say[0], ""), Say: c.Say, Does: does})
	}
	return list
}

// Describe names some calls with their values.
func Describe(calls []act.Call) string {
	var steps []string
	for _, call := range calls {
		params, _ := convert[slotValues](call.Params) // a call may have none
		var values []string
		for name, value := range params.texts() {
			values = append(values, fmt.Sprintf("%s: %s", name, value))
		}
		slices.Sort(values)
		step := strings.ReplaceAll(call.Tool, "_", " ")
		if len(values) > 0 {
			step += " (" + strings.Join(values, ", ") + ")"
		}
		steps = append(steps, step)
	}
	return strings.Join(steps, ", then ")
}

// Teaching is the plan for a command that is typed into a form, with what it does in everyday words.
func (r *Reflex) Teaching(ctx context.Context, phrase, does string) (act.Plan, error) {
	const longest = 1000
	if len(phrase+does) > longest || len(r.reading(ctx).steps(does, maxSteps)) == 0 {
		return act.Plan{}, replies.Say("lesson.not_instant").Err()
	}
	return r.planLesson(ctx, &act.Caller{Words: phrase + " " + does}, lessonParams{Phrase: phrase, Does: does})
}

// Removal is the plan to take a command out of the file.
func (o *Own) Removal(phrase string) (act.Plan, error) { return o.planRemoval(phrase) }

func (o *Own) listAloud() act.Result {
	const mostSaid = 12
	var phrases []string
	for _, c := range o.List() {
		phrases = append(phrases, "“"+strings.TrimSpace(c.Phrase)+"”")
	}
	if len(phrases) == 0 {
		return act.Result{Reply: replies.Say("list.none")}
	}
	return act.Result{Reply: replies.Say("list.some").With("phrases", lang.Some(lang.Texts(phrases), mostSaid))}
}
