// Package verbs does what all programs can, such as copying or going back, by each one's own keys.
package verbs

import (
	"context"
	"embed"
	"strconv"
	"strings"
	"time"

	"jarvis/act"
	"jarvis/act/keyboard"
	"jarvis/internal/ability"
	"jarvis/internal/base/lang"
)

//go:embed *.toml
var texts embed.FS

var replies = lang.NewBook(texts)

func init() {
	ability.Register(ability.Ability{
		Name: "verbs", Rank: 85, Texts: texts,
		Tools: func(kit *ability.Kit) []act.Tool {
			return []act.Tool{shortcut(keyboard.Keyboard{Session: kit.Session, Settings: kit.Settings})}
		},
	})
}

type params struct {
	Verb   string `json:"verb" max:"30"`
	Number int    `json:"number,omitempty" min:"1" max:"8"` // of a tab
}

// showingTime is what a program needs to show a new tab or a search bar, and give it the focus.
const showingTime = 400 * time.Millisecond

func shortcut(k keyboard.Keyboard) act.Tool {
	return act.New(act.Spec[params]{
		Name: "shortcut", Description: "copy, save, go back and the like, by the program's own keys", Risk: act.Medium, UserOnly: true,
		Traits: act.Traits{Does: act.Anything},
		Plan: func(ctx context.Context, caller *act.Caller, p params) (act.Plan, error) {
			in, err := k.Session.InputFor(ctx, caller)
			if err != nil {
				return act.Plan{}, err
			}
			focused, _ := in.Focus(ctx)
			chord := KeysIn(in.Window, focused)[p.Verb]
			if chord == "" {
				return act.Plan{}, replies.Say("no_keys").Text("verb", strings.ReplaceAll(p.Verb, "_", " ")).With("window", in.Window.Called()).Err()
			}
			if p.Number > 0 {
				chord += "+" + strconv.Itoa(p.Number)
			}
			plan, err := k.Press(ctx, caller, chord, 1)
			if press := plan.Run; caller.Continues {
				plan.Run = func(ctx context.Context) (act.Result, error) {
					defer act.Sleep(ctx, showingTime) //nolint:errcheck // the next step finds that the turn has ended
					return press(ctx)
				}
			}
			return plan, err
		},
	})
}
