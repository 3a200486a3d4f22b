package agent

import (
	"encoding/json"
	"slices"
	"strings"

	"jarvis/act"
	"jarvis/internal/base/event"
	"jarvis/internal/base/lang"
)

type planParams struct {
	Steps []string `json:"steps"`
	Done  int      `json:"done,omitempty"`
}

// planTool does nothing but show the plan, and so does not pass the gate.
var planTool = act.New(act.Spec[planParams]{
	Name: "set_plan", Description: "show the user the steps of a long task, and how many of them are done",
})

const mostPlanned, longestStep = 12, 100

func (t *task) takePlan(c *call) {
	var p planParams
	c.Status, c.Result = event.OK, "shown"
	if err := json.Unmarshal(c.Params, &p); err != nil {
		c.Status, c.Result = event.Failed, err.Error()
		return
	}
	t.setPlan(p.Steps[:min(len(p.Steps), mostPlanned)], p.Done)
}

// setPlan shows some steps, of which the first few are done and the next is under way.
func (t *task) setPlan(steps []string, done int) {
	t.plan = nil
	for i, text := range steps {
		t.plan = append(t.plan, event.PlanStep{Text: act.Shorten(text, longestStep), State: event.Waiting})
		if i < done {
			t.plan[i].State = event.Finished
		} else if i == done {
			t.plan[i].State = event.Running
		}
	}
	t.showPlan()
}

func (t *task) showPlan() {
	if t.hooks.Plan != nil && len(t.plan) > 1 {
		t.hooks.Plan(slices.Clone(t.plan))
	}
}

// endPlan marks the step that is under way, and returns those that were not done.
func (t *task) endPlan(succeeded bool) (undone []string) {
	for i, s := range t.plan {
		switch {
		case s.State == event.Running && succeeded:
			t.plan[i].State = event.Finished
		case s.State != event.Finished:
			t.plan[i].State, undone = event.LeftUndone, append(undone, s.Text)
		}
	}
	t.showPlan()
	return undone
}

// account ends a task. If it was stopped by a fault, the error says what had been done by then.
func (t *task) account(fault error) error {
	if t.reply.Asks && fault == nil { // it goes on after the answer
		return nil
	}
	undone := t.endPlan(fault == nil && !t.declined && t.lastFailure() == nil)
	if fault == nil && t.isMending() && t.hasEditedAScript() && !t.runsClean() && !t.declined {
		t.say(replies.Say("mend.still_fails"))
	}
	var done []lang.Phrase
	for _, c := range t.calls() {
		if c.Status == event.OK && c.reply != nil && !t.tools.reads(c) && !act.Done.Is(c.reply) {
			done = append(done, lang.Sentence(c.reply))
		}
	}
	if fault == nil || len(done) == 0 {
		return fault
	}
	const mostTold = 5
	soFar := replies.Say("so_far").Because(fault).With("done", lang.Join(" ", done[max(0, len(done)-mostTold):]...))
	return soFar.With("undone", notDone(undone)).Err()
}

func notDone(steps []string) lang.Phrase {
	if len(steps) == 0 {
		return lang.Text("")
	}
	unstopped := func(text string) string { return strings.TrimRight(text, ".!?") }
	return replies.Say("not_done").With("steps", lang.Shaped(lang.And(lang.Texts(steps)...), unstopped))
}
