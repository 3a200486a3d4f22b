package keyboard

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/internal/base/config"
	"jarvis/internal/base/keys"
)

type keyParams struct {
	Key string `json:"key" max:"60"`
}

func (k Keyboard) pressKey() act.Tool {
	return act.New(act.Spec[keyParams]{
		Name: "press_key", Description: "press one key", Risk: act.Medium,
		Traits: act.Traits{Repeats: true, Does: act.Anything},
		Plan: func(ctx context.Context, caller *act.Caller, p keyParams) (act.Plan, error) {
			return k.Press(ctx, caller, p.Key, 1)
		},
	})
}

type hotkeyParams struct {
	Keys act.Words `json:"keys"`
}

func (k Keyboard) hotkey() act.Tool {
	return act.New(act.Spec[hotkeyParams]{
		Name: "hotkey", Description: "press keys together, such as ctrl+c", Risk: act.Medium,
		Traits: act.Traits{Explain: true, Does: act.Anything},
		Plan: func(ctx context.Context, caller *act.Caller, p hotkeyParams) (act.Plan, error) {
			return k.Press(ctx, caller, strings.Join(p.Keys, "+"), 1)
		},
	})
}

type repeatParams struct {
	Keys  string `json:"keys" max:"60"`
	Times int    `json:"times" min:"1" max:"100"`
}

func (k Keyboard) repeatKey() act.Tool {
	return act.New(act.Spec[repeatParams]{
		Name: "repeat_key", Description: "press keys several times", Risk: act.Medium, UserOnly: true, Traits: act.Traits{Does: act.Anything},
		Plan: func(ctx context.Context, caller *act.Caller, p repeatParams) (act.Plan, error) {
			return k.Press(ctx, caller, p.Keys, p.Times)
		},
	})
}

// blocked chords close programs unasked or leave the desktop. They stay blocked with further modifiers.
var blocked = []struct {
	modifiers keys.Modifiers
	key       *regexp.Regexp
}{
	{modifiers: keys.Alt, key: regexp.MustCompile(`^(f4|printscreen)$`)},
	{modifiers: keys.Ctrl | keys.Alt, key: regexp.MustCompile(`^(delete|backspace|end|f\d+)$`)},
}

func holds(c keys.Chord, modifiers keys.Modifiers) bool { return c.Modifiers&modifiers == modifiers }

func checkChord(text string, own config.Keys) (keys.Chord, error) {
	chord, err := keys.Parse(text)
	if err != nil {
		return chord, err
	}
	for _, b := range blocked {
		if holds(chord, b.modifiers) && b.key.MatchString(chord.Key.Name) {
			return chord, act.Deny(replies.Say("refused.blocked_chord").Text("chord", chord.String()))
		}
	}
	for _, key := range []string{own.Talk, own.Dictate, own.Approve, own.Deny} {
		if taken, _ := keys.Parse(key); taken == chord {
			return chord, act.Deny(replies.Say("refused.own_chord").Text("chord", chord.String()))
		}
	}
	return chord, nil
}

// opensLauncher reports whether a chord opens the system's menu, a run box or a terminal on some desktop.
func opensLauncher(c keys.Chord) bool {
	switch {
	case holds(c, keys.Super), holds(c, keys.Ctrl|keys.Alt):
		return true
	case holds(c, keys.Alt):
		return slices.Contains([]string{"f1", "f2", "f3", "space"}, c.Key.Name)
	}
	return holds(c, keys.Ctrl) && c.Key.Name == "escape"
}

func leavesField(c keys.Chord) bool {
	return slices.Contains([]string{"tab", "escape", "enter"}, c.Key.Name)
}

// Press plans a chord, some times, for the window that input is for.
func (k Keyboard) Press(ctx context.Context, caller *act.Caller, text string, times int) (act.Plan, error) {
	chord, err := checkChord(text, k.Settings().Keys)
	if err != nil {
		return act.Plan{}, err
	}
	in, err := k.Session.InputFor(ctx, caller)
	if err != nil {
		return act.Plan{}, err
	}
	focused, _ := in.Focus(ctx)
	if focused.Role == desktop.Password && !leavesField(chord) {
		return act.Plan{}, act.DenySecret(intoPasswordField)
	}
	question := replies.Ask("ask.press").Text("chord", chord.String())
	plan := in.Propose(question, focused, func(ctx context.Context) (act.Result, error) {
		for range times {
			if err := in.Press(ctx, chord); err != nil {
				return act.Result{}, err
			}
		}
		k.Session.Mean(desktop.Window{}) // the key may open a dialog
		return act.Result{Text: "Pressed " + chord.String() + ".", Reply: act.Done}, nil
	})
	plan.Confirm = caller.HandsFree && chord.Key.Name == "enter" && in.RunsCommands(focused) // a video can dictate a command too
	if caller.Model && opensLauncher(chord) {
		plan.Risk, plan.Scope = act.High, act.Scope{}
	}
	return plan, nil
}
