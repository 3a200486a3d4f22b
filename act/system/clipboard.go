package system

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"jarvis/act"
	"jarvis/internal/base/store"
)

// clipping is what the clipboard holds.
type clipping struct {
	kind string // plainText, a MIME type, or empty for nothing
	data []byte
}

const (
	plainText = "text"
	// maxClipping is the most that undo keeps.
	maxClipping = 16 << 20
)

var errConcealed = act.Refuse("the clipboard holds a password, as its password manager says, and that is never read")

// ClipboardChange is the way back from set_clipboard. Its details are the earlier content's kind.
var ClipboardChange = act.Reversible[string]{Kind: "clipboard", Undo: func(ctx context.Context, kind string, data []byte) error {
	return writeClipboard(ctx, clipping{kind, data})
}}

type pageParams struct {
	Page int `json:"page,omitempty" min:"1" max:"1000000"`
}

// GetClipboard is get_clipboard.
func GetClipboard() act.Tool {
	return act.New(act.Spec[pageParams]{
		Name: "get_clipboard", Aliases: []string{"read_clipboard"}, Description: "read the clipboard",
		Traits: act.Traits{Reads: true, Then: []string{"write_file", "run_python_code", "set_clipboard"}},
		Plan: func(_ context.Context, caller *act.Caller, p pageParams) (act.Plan, error) {
			return act.Plan{Run: func(ctx context.Context) (act.Result, error) {
				c, err := readClipboard(ctx)
				if err != nil {
					return act.Result{}, err
				}
				if c.kind != plainText && c.kind != "" {
					return act.Result{Outside: true}, fmt.Errorf("the clipboard holds %.40s, not text", c.kind)
				}
				text, err := caller.Page(strings.ToValidUTF8(string(c.data), "\ufffd"), p.Page)
				return act.Result{Text: text, Say: cmp.Or(act.Aloud(text), "The clipboard is empty."), Outside: true}, err
			}}, nil
		},
	})
}

type clipboardParams struct {
	Text string `json:"text" min:"0" max:"1048576"`
}

// SetClipboard is set_clipboard.
func SetClipboard() act.Tool {
	return act.New(act.Spec[clipboardParams]{
		Name: "set_clipboard", Description: "copy text to the clipboard", Risk: act.Medium,
		Traits: act.Traits{Does: act.Saves | act.Sets, Undo: []act.Undoer{ClipboardChange}},
		Plan: func(_ context.Context, caller *act.Caller, p clipboardParams) (plan act.Plan, err error) {
			if caller.Model {
				err = act.CheckNoPassword(p.Text)
			}
			return act.Plan{Summary: "Copy this to the clipboard?", Detail: p.Text, Snapshot: snapshotClipboard, Run: func(ctx context.Context) (act.Result, error) {
				return act.Result{Text: "Copied."}, writeClipboard(ctx, clipping{plainText, []byte(p.Text)})
			}}, err
		},
	})
}

func snapshotClipboard(ctx context.Context) (*store.Change, error) {
	before, err := readClipboard(ctx)
	if errors.Is(err, errConcealed) || len(before.data) > maxClipping {
		before = clipping{} // undo then empties the clipboard
	} else if err != nil {
		return nil, err
	}
	return ClipboardChange.Change("the change to the clipboard", before.kind, before.data)
}

// Keep puts text on the clipboard for a tool that could not deliver it, in a way that undo takes back.
func Keep(ctx context.Context, journal act.Journal, text string) error {
	change, err := snapshotClipboard(ctx)
	if err == nil {
		_, err = journal.AddChange(ctx, *change)
	}
	if err != nil {
		return err
	}
	return writeClipboard(ctx, clipping{plainText, []byte(text)})
}
