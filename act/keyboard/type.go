// Package keyboard has the tools that type and press keys.
package keyboard

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/internal/base/config"
)

// Keyboard is what these tools work with.
type Keyboard struct {
	Session  *desktop.Session
	Settings func() config.Config
	Keep     func(ctx context.Context, text string) error // saves text that could not be typed
}

// Tools returns the family.
func (k Keyboard) Tools() []act.Tool {
	return []act.Tool{k.typeText(), k.pressKey(), k.hotkey(), k.repeatKey()}
}

var intoPasswordField = replies.Say("refused.password_field")

type typeParams struct {
	Text string `json:"text" max:"20000"`
}

func (k Keyboard) typeText() act.Tool {
	return act.New(act.Spec[typeParams]{
		Name: "type_text", Description: "type into the focused window", Risk: act.Medium,
		Traits: act.Traits{Does: act.Anything, Then: []string{"press_key", "hotkey"}},
		Plan:   k.planTyping,
	})
}

func (k Keyboard) planTyping(ctx context.Context, caller *act.Caller, p typeParams) (act.Plan, error) {
	written, isSpoken := caller.Written(strings.ReplaceAll(p.Text, "\r\n", "\n"), k.Settings().Dictate.Replace)
	text := []rune(written)
	if err := k.checkText(caller, text); err != nil {
		return act.Plan{}, err
	}
	in, err := k.Session.InputFor(ctx, caller)
	if err != nil {
		return act.Plan{}, err
	}
	focused, err := focusFor(ctx, in, text)
	if err != nil {
		return act.Plan{}, err
	}
	if isSpoken {
		text = []rune(k.Session.WithTyped(in.Window, in.FieldOf(ctx, focused)).Following(written))
	}
	plan := in.Propose(replies.Ask("ask.type"), focused, func(ctx context.Context) (act.Result, error) {
		return k.send(ctx, in, text)
	})
	plan.Detail = written
	plan.Confirm = caller.HandsFree && strings.Contains(written, "\n") && in.RunsCommands(focused)
	return plan, nil
}

func untypable(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }

func (k Keyboard) checkText(caller *act.Caller, text []rune) error {
	if i := slices.IndexFunc(text, untypable); i >= 0 {
		return replies.Say("control_character").Text("character", fmt.Sprintf("%U", text[i])).Err()
	}
	if !caller.Model {
		return nil
	}
	limit := k.Settings().Safety.MaxTyped
	if err := act.CheckNoPassword(string(text)); err != nil || len(text) <= limit {
		return err
	}
	return act.Deny(replies.Say("refused.too_long").Int("length", len(text)).Int("limit", limit))
}

// focusFor returns the focused element, unless it is a password field or a Tab or Enter in the text could lead into one.
func focusFor(ctx context.Context, in desktop.Input, text []rune) (desktop.Element, error) {
	focused, hasPassword := in.Focus(ctx)
	changesField := strings.ContainsAny(strings.TrimRight(string(text), "\t\n"), "\t\n")
	if focused.Role == desktop.Password || (hasPassword && changesField) {
		return focused, act.DenySecret(intoPasswordField)
	}
	isPressable := focused.Role == desktop.PushButton || focused.Role == desktop.Checkbox || focused.Role == desktop.Switch
	if isPressable && focused.InPage && !changesField && strings.Contains(strings.TrimSpace(string(text)), " ") { // each space would press it
		return focused, replies.Say("no_field").Err()
	}
	return focused, nil
}

func (k Keyboard) send(ctx context.Context, in desktop.Input, text []rune) (act.Result, error) {
	ready := func() error { return desktop.Ready(ctx, in.Desktop, in.Window) }
	if err := ready(); err != nil {
		return act.Result{}, k.keepUntyped(ctx, text, err)
	}
	if err := in.Recheck(); err != nil {
		return act.Result{}, err
	}
	// Looked at again: a window that was not in front has no focused field, and a question may have been open for a minute.
	if _, err := focusFor(ctx, in, text); err != nil {
		return act.Result{}, err
	}
	sent, err := in.Desktop.Type(ctx, text, ready)
	if err != nil {
		return act.Result{}, k.keepUntyped(ctx, text[sent:], err)
	}
	k.Session.Typed(in.Window, string(text))
	return act.Result{Text: "Typed " + act.Count(sent, "character") + ".", Reply: replies.Say("typed")}, nil
}

// keepUntyped saves what a fault has left over, unless the user has stopped the typing, and adds that to the fault.
func (k Keyboard) keepUntyped(ctx context.Context, rest []rune, fault error) error {
	if ctx.Err() != nil || k.Keep(ctx, string(rest)) != nil {
		return fault
	}
	return replies.Say("kept").Because(fault).Err()
}
