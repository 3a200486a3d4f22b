package system

import (
	"context"
	"fmt"
	"strings"

	"jarvis/act"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/store"
)

// clipping is what the clipboard holds.
type clipping struct {
	kind      string // plainText, a MIME type, or empty for nothing
	data      []byte
	concealed bool // a password manager has marked it, so it has not been read
}

const (
	plainText = "text"
	// maxClipping is the most that undo keeps.
	maxClipping = 16 << 20
)

// pasteboard is the way to a clipboard.
type pasteboard struct {
	read  func(ctx context.Context) (clipping, error)
	write func(ctx context.Context, c clipping) error
}

var systemClipboard = pasteboard{read: readClipboard, write: writeClipboard}

// ClipboardChange is the way back from set_clipboard. Its details are the earlier content's kind.
var ClipboardChange = systemClipboard.change()

// GetClipboard is get_clipboard.
func GetClipboard() act.Tool { return systemClipboard.getTool() }

// SetClipboard is set_clipboard.
func SetClipboard() act.Tool { return systemClipboard.setTool() }

// Keep puts text on the clipboard for a tool that could not deliver it, in a way that undo takes back.
func Keep(ctx context.Context, journal act.Journal, text string) error {
	return systemClipboard.keep(ctx, journal, text)
}

func (b pasteboard) change() act.Reversible[string] {
	return act.Reversible[string]{
		Kind:     "clipboard",
		Describe: func(string) lang.Phrase { return replies.Say("clipboard.change") },
		Undo: func(ctx context.Context, kind string, data []byte) error {
			return b.write(ctx, clipping{kind: kind, data: data})
		},
	}
}

type pageParams struct {
	Page int `json:"page,omitempty" min:"1" max:"1000000"`
}

func (b pasteboard) getTool() act.Tool {
	return act.New(act.Spec[pageParams]{
		Name: "get_clipboard", Aliases: []string{"read_clipboard"}, Description: "read the clipboard",
		Traits: act.Traits{Reads: true, Outside: true, Subtle: []string{"page"}, Then: []string{"write_file", "set_clipboard"}},
		Plan: func(_ context.Context, caller *act.Caller, p pageParams) (act.Plan, error) {
			return act.Plan{Run: func(ctx context.Context) (act.Result, error) { return b.readPage(ctx, caller, p.Page) }}, nil
		},
	})
}

func (b pasteboard) readPage(ctx context.Context, caller *act.Caller, page int) (act.Result, error) {
	c, err := b.read(ctx)
	switch {
	case err != nil:
		return act.Result{}, err
	case c.concealed:
		return act.Result{}, act.Deny(replies.Say("clipboard.concealed"))
	case c.kind != plainText && c.kind != "":
		return act.Result{Outside: true}, replies.Say("clipboard.not_text").Text("kind", fmt.Sprintf("%.40s", c.kind)).Err()
	}
	text, err := caller.Page(strings.ToValidUTF8(string(c.data), "\ufffd"), page)
	if err != nil {
		return act.Result{}, err
	}
	if strings.TrimSpace(text) == "" {
		return act.Result{Text: text, Empty: text == "", Reply: replies.Say("clipboard.empty")}, nil
	}
	return act.Result{Text: text, Reply: lang.Text(act.Aloud(text))}, nil
}

type clipboardParams struct {
	Text string `json:"text" min:"0" max:"1048576"`
}

func (b pasteboard) setTool() act.Tool {
	return act.New(act.Spec[clipboardParams]{
		Name: "set_clipboard", Description: "copy text to the clipboard", Risk: act.Medium,
		Traits: act.Traits{Does: act.Saves | act.Sets, Undo: []act.Undoer{b.change()}},
		Plan: func(_ context.Context, caller *act.Caller, p clipboardParams) (act.Plan, error) {
			if caller.Model {
				if err := act.CheckNoPassword(p.Text); err != nil {
					return act.Plan{}, err
				}
			}
			run := func(ctx context.Context) (act.Result, error) {
				return act.Result{Reply: replies.Say("clipboard.copied")}, b.copyText(ctx, p.Text)
			}
			return act.Plan{Ask: replies.Ask("clipboard.ask"), Detail: p.Text, Snapshot: b.snapshot, Slight: true, Run: run}, nil
		},
	})
}

func (b pasteboard) copyText(ctx context.Context, text string) error {
	return b.write(ctx, clipping{kind: plainText, data: []byte(text)})
}

// snapshot keeps neither a password nor a huge picture. Undo then empties the clipboard.
func (b pasteboard) snapshot(ctx context.Context) (*store.Change, error) {
	before, err := b.read(ctx)
	switch {
	case before.concealed || len(before.data) > maxClipping:
		return b.change().Record("", nil)
	case err != nil:
		return nil, err
	}
	return b.change().Record(before.kind, before.data)
}

func (b pasteboard) keep(ctx context.Context, journal act.Journal, text string) error {
	change, err := b.snapshot(ctx)
	if err != nil {
		return err
	}
	if _, err := journal.AddChange(ctx, *change); err != nil && !store.IsFault(err) {
		return err
	}
	return b.copyText(ctx, text)
}
