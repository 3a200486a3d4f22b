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
)

type typeParams struct {
	Text string `json:"text" max:"20000"`
}

// TypeText is type_text.
func TypeText(session *desktop.Session) act.Tool {
	return act.New(act.Spec[typeParams]{
		Name: "type_text", Description: "type into the focused window", Risk: act.Medium,
		Plan: func(ctx context.Context, _ *act.Caller, p typeParams) (act.Plan, error) {
			text := []rune(strings.ReplaceAll(p.Text, "\r\n", "\n"))
			if i := slices.IndexFunc(text, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }); i >= 0 {
				return act.Plan{}, fmt.Errorf("the text holds the control character %U, which cannot be typed", text[i])
			}
			d, window, err := session.Target(ctx)
			if err != nil {
				return act.Plan{}, err
			}
			return act.Plan{
				Summary: fmt.Sprintf("Type this into %s?", window.Program), Detail: p.Text,
				Run: func(ctx context.Context) (act.Result, error) {
					sent, err := d.Type(ctx, text, func() error { return desktop.Ready(ctx, d, window) })
					return act.Result{Text: "Typed " + act.Count(sent, "character") + ".", Say: "Typed."}, err
				},
			}, nil
		},
	})
}
