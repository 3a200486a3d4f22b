package system

import (
	"context"
	"strings"

	"jarvis/act"
	"jarvis/internal/base/lang"
)

// Selection is get_selection.
func Selection() act.Tool {
	return act.New(act.Spec[pageParams]{
		Name: "get_selection", Description: "read the text that is selected",
		Traits: act.Traits{Reads: true, Outside: true, Subtle: []string{"page"}},
		Plan: func(_ context.Context, caller *act.Caller, p pageParams) (act.Plan, error) {
			return act.Plan{Run: func(ctx context.Context) (act.Result, error) { return tellSelection(ctx, caller, p.Page) }}, nil
		},
	})
}

func tellSelection(ctx context.Context, caller *act.Caller, page int) (act.Result, error) {
	selected, canTell := readSelection(ctx)
	switch {
	case !canTell:
		return act.Result{}, replies.Say("selection.unknown").Err()
	case strings.TrimSpace(selected) == "":
		return act.Result{}, replies.Say("selection.none").Err()
	}
	text, err := caller.Page(strings.ToValidUTF8(selected, "\ufffd"), page)
	return act.Result{Text: text, Reply: lang.Text(act.Aloud(text))}, err
}
