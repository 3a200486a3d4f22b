// Package reader reads a selection or a window's text aloud, and keeps the place.
package reader

import (
	"context"
	"embed"
	"strings"

	"jarvis/act"
	"jarvis/act/screen"
	"jarvis/act/verbs"
	"jarvis/internal/ability"
	"jarvis/internal/base/lang"
)

//go:embed *.toml
var texts embed.FS

var replies = lang.NewBook(texts)

func init() {
	ability.Register(ability.Ability{
		Name: "reader", Rank: 11, Texts: texts,
		Tools: func(kit *ability.Kit) []act.Tool { return []act.Tool{readAloud(kit)} },
		Conditions: map[string]ability.Condition{
			"reading": func(_ context.Context, kit *ability.Kit, _ ability.Slots) bool { return recitalOf(kit).wasJustCut() },
		},
	})
}

func recitalOf(kit *ability.Kit) *recital {
	return ability.Shared(kit, func(*ability.Kit) *recital { return &recital{} })
}

type params struct {
	What string `json:"what,omitempty" enum:"selection,window,rest,nothing"` // without it, the selection if there is one
}

// readAloud gives no text back, so nothing that it reads reaches a model or the history.
func readAloud(kit *ability.Kit) act.Tool {
	return act.New(act.Spec[params]{
		Name: "read_aloud", Description: "read the selection or the window's main text aloud, or go on with it", UserOnly: true,
		Traits: act.Traits{Reads: true},
		Plan: func(_ context.Context, caller *act.Caller, p params) (act.Plan, error) {
			return act.Plan{Run: func(ctx context.Context) (act.Result, error) { return read(ctx, kit, caller, p.What) }}, nil
		},
	})
}

func read(ctx context.Context, kit *ability.Kit, caller *act.Caller, what string) (act.Result, error) {
	r := recitalOf(kit)
	switch {
	case what == "nothing":
		return act.Result{Reply: replies.Say("paused")}, nil
	case kit.Settings().Speak.Muted:
		return act.Result{}, replies.Say("muted").Err()
	case what == "rest" && r.isOver():
		return act.Result{}, replies.Say("no_rest").Err()
	case what != "rest":
		text, err := textOf(ctx, kit, caller, what)
		if err != nil {
			return act.Result{}, err
		}
		r.begin(text)
	}
	return act.Result{Reply: replies.Say("reading"), Recital: r}, nil
}

func textOf(ctx context.Context, kit *ability.Kit, caller *act.Caller, what string) (text string, err error) {
	in, err := kit.Session.InputFor(ctx, caller)
	if err != nil {
		return "", err
	}
	if what != "window" {
		text, err = verbs.Selection(ctx, in)
	}
	if err == nil && strings.TrimSpace(text) == "" && what != "selection" {
		text, err = screen.MainText(ctx, kit, in)
	}
	switch {
	case err != nil || strings.TrimSpace(text) != "":
		return text, err
	case what == "selection":
		return "", replies.Say("no_selection").Err()
	}
	return "", replies.Say("no_text").Err()
}
