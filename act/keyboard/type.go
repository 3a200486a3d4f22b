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
func (k Keyboard) Tools() []act.Tool { return []act.Tool{k.typeText(), k.pressKey(), k.hotkey()} }

var errPasswordField = act.Refuse("that would go into a password field, where Jarvis never types")

type typeParams struct {
	Text string `json:"text" max:"20000"`
}

func (k Keyboard) typeText() act.Tool {
	return act.New(act.Spec[typeParams]{
		Name: "type_text", Description: "type into the focused window", Risk: act.Medium,
		Traits: act.Traits{Does: act.Anything, Then: []string{"press_key", "hotkey"}},
		Plan: func(ctx context.Context, caller *act.Caller, p typeParams) (act.Plan, error) {
			text := []rune(strings.ReplaceAll(p.Text, "\r\n", "\n"))
			if err := k.checkText(caller, text); err != nil {
				return act.Plan{}, err
			}
			in, err := k.Session.InputFor(ctx, caller)
			if err != nil {
				return act.Plan{}, err
			}
			focused, err := focusFor(ctx, in, text)
			return in.Plan("Type this", p.Text, focused, func(ctx context.Context) (act.Result, error) { return k.send(ctx, in, text) }), err
		},
	})
}

func (k Keyboard) checkText(caller *act.Caller, text []rune) error {
	if i := slices.IndexFunc(text, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }); i >= 0 {
		return fmt.Errorf("the text holds the control character %U, which cannot be typed", text[i])
	}
	if !caller.Model {
		return nil
	}
	if limit := k.Settings().Safety.MaxTyped; len(text) > limit {
		return act.Refuse("that is %d characters, and the model may type %d at once ([safety] max_typed)", len(text), limit)
	}
	return act.CheckNoPassword(string(text))
}

// focusFor returns the focused element, unless it is a password field or a Tab or Enter in the text could lead into one.
func focusFor(ctx context.Context, in desktop.Input, text []rune) (desktop.Element, error) {
	focused, hasPassword := in.Focus(ctx)
	if focused.Role == desktop.Password || (hasPassword && strings.ContainsAny(strings.TrimRight(string(text), "\t\n"), "\t\n")) {
		return focused, errPasswordField
	}
	return focused, nil
}

func (k Keyboard) send(ctx context.Context, in desktop.Input, text []rune) (act.Result, error) {
	ready := func() error { return desktop.Ready(ctx, in.Desktop, in.Window) }
	sent, err := 0, ready()
	if err == nil {
		// Looked at again: a window that was not in front has no focused field, and a question may have been open for a minute.
		if _, err := focusFor(ctx, in, text); err != nil {
			return act.Result{}, err
		}
		sent, err = in.Desktop.Type(ctx, text, ready)
	}
	if err != nil && ctx.Err() == nil && k.Keep(ctx, string(text[sent:])) == nil {
		err = fmt.Errorf("%w; what was not typed is on the clipboard", err)
	}
	return act.Result{Text: "Typed " + act.Count(sent, "character") + ".", Say: "Typed."}, err
}
