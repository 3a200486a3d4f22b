package act

import (
	"context"
	"encoding/json"
	"strings"

	"jarvis/internal/base/lang"
)

// Question is what the gate asks the user.
type Question struct {
	Tool            string
	Risk            Risk
	Summary, Detail string // in English
	// Ask and Show are the Summary and the Detail, for any language.
	Ask, Show  lang.Phrase
	Covers     lang.Phrase // the end of Show, if a yes allows more than this one action
	Unconfined bool        // as the Plan says
}

func approve(ctx context.Context, caller *Caller, tool Tool, plan Plan, params json.RawMessage) error {
	risk := max(tool.Risk, plan.Risk)
	allowed := max(Low, caller.granted[plan.Scope.Key])
	if (!caller.Tainted || plan.Harmless) && !caller.Unnamed {
		allowed = max(allowed, Medium)
	}
	if risk <= allowed && !plan.Confirm {
		return nil
	}
	scoped := caller.Model && plan.Scope.Key != ""
	question := questionFor(tool, plan, params, scoped)
	if caller.Ask == nil || !caller.Ask(ctx, question) {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		reason := replies.Say("no_yes").With("question", question.Ask)
		return &Refusal{Reason: reason.In(lang.English), phrase: reason, declined: true}
	}
	if scoped {
		caller.grant(plan.Scope, risk)
	}
	return nil
}

func questionFor(tool Tool, plan Plan, params json.RawMessage, scoped bool) Question {
	ask, show := either(plan.Ask, plan.Summary), lang.Join("", either(plan.Show, plan.Detail))
	if ask == nil {
		ask, show = replies.Ask("run").Text("tool", tool.Name), lang.Text(params)
	}
	var covers lang.Phrase
	if scoped {
		covers = replies.Say("covers").With("what", lang.Join("", either(plan.Scope.Further, plan.Scope.Covers)))
		show = lang.Join("\n\n", show, covers)
		show = lang.Shaped(show, func(text string) string { return strings.TrimLeft(text, "\n") })
	}
	return Question{
		Tool: tool.Name, Risk: max(tool.Risk, plan.Risk), Unconfined: plan.Unconfined,
		Summary: ask.In(lang.English), Detail: show.In(lang.English), Ask: ask, Show: show, Covers: covers,
	}
}

func (c *Caller) grant(scope Scope, risk Risk) {
	if c.granted == nil {
		c.granted = map[string]Risk{}
	}
	for _, key := range append(scope.Implies, scope.Key) {
		c.granted[key] = max(c.granted[key], risk)
	}
}
