package system

import (
	"context"
	"errors"
	"strings"
	"time"

	"jarvis/act"
	"jarvis/act/desktop"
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

// Selected gives the text that is selected. Where the desktop does not tell, pressCopy is to copy it, and the clipboard is
// then put back.
func Selected(ctx context.Context, pressCopy func() error) (text string, err error) {
	const copyingTime = 600 * time.Millisecond
	if text, canTell := readSelection(ctx); canTell {
		return strings.ToValidUTF8(text, "\ufffd"), nil
	}
	err = Lend(ctx, "", func() error {
		err := pressCopy()
		desktop.Await(ctx, copyingTime, func() bool {
			if now, _ := readClipboard(ctx); now.kind == plainText { // it may be in another's hands for a moment
				text = string(now.data)
			}
			return text != "" || err != nil
		})
		return err
	})
	return strings.ToValidUTF8(text, "\ufffd"), err
}

// Lend has a text on the clipboard while use runs, and then puts back what was there. A password is not put back.
func Lend(ctx context.Context, text string, use func() error) error {
	before, err := readClipboard(ctx)
	if err != nil {
		return err
	}
	if err = systemClipboard.copyText(ctx, text); err == nil {
		err = use()
	}
	return errors.Join(err, writeClipboard(context.WithoutCancel(ctx), before))
}
