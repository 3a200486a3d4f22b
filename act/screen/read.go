package screen

import (
	"cmp"
	"context"
	"image"
	"slices"
	"strings"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/act/screen/ocr"
	"jarvis/internal/base/lang"
)

type readParams struct {
	Page    int  `json:"page,omitempty" min:"1" max:"1000"`
	Changes bool `json:"changes,omitempty"` // only what is new since the last reading, with its controls numbered
}

func (f family) read() act.Tool {
	return act.New(act.Spec[readParams]{
		Name: "read_screen", Description: "the focused window's text and controls",
		Traits: act.Traits{
			Reads: true, Outside: true, Doing: replies.Say("doing.read_screen"), Subtle: []string{"page", "changes"},
			Then: []string{"click_element", "type_text", "get_clipboard", "read_file", "edit_file", "write_file", "run_python_script"},
		},
		Plan: func(_ context.Context, caller *act.Caller, p readParams) (act.Plan, error) {
			return act.Plan{Run: func(ctx context.Context) (act.Result, error) { return f.readWindow(ctx, caller, p) }}, nil
		},
	})
}

func (f family) readWindow(ctx context.Context, caller *act.Caller, p readParams) (act.Result, error) {
	d, err := f.Session.Settled(ctx)
	if err != nil {
		return act.Result{}, err
	}
	w := d.Focused()
	f.Session.Mean(w)
	tree := d.Elements(ctx, w)
	elements := visible(tree)
	numbered := f.board.shownIn(w)
	if numbered != nil { // the pixels were read before the numbers covered them
		for _, e := range numbered {
			if !slices.ContainsFunc(elements, func(other desktop.Element) bool { return isSame(e, other) }) {
				elements = append(elements, e)
			}
		}
	} else if sparse(tree, w) {
		found, err := f.recognise(ctx, d, cmp.Or(w.Bounds, desktop.Bounds(d)), tree)
		if err != nil && len(elements) == 0 {
			return act.Result{}, err
		}
		elements = withRecognised(elements, found)
	}
	caller.Saw(w.ID)
	listing, plain := render(elements, numbered)
	if fresh, gone := f.last.note(w.ID, elements); p.Changes {
		if numbered == nil {
			numbered = slices.DeleteFunc(slices.Clone(fresh), func(e desktop.Element) bool { return e.Role == desktop.Label })
			f.board.keep(marking{window: w, controls: numbered})
		}
		listing = listChanges(fresh, gone, numbered)
	}
	text, err := caller.Page(strings.TrimSpace(w.Title+"\n"+listing), p.Page)
	if strings.TrimSpace(plain) == "" {
		return act.Result{Text: text, Empty: text == "", Reply: replies.Say("no_text")}, err
	}
	return act.Result{Text: text, Reply: lang.Text(act.Aloud(plain))}, err
}

// recognise reads the text in an area, leaving out what lies in the tree's password fields: one may be showing its content.
func (f family) recognise(ctx context.Context, d desktop.Desktop, area image.Rectangle, tree []desktop.Element) ([]phrase, error) {
	area = area.Intersect(desktop.Bounds(d))
	if area.Empty() {
		return nil, replies.Say("off_screen").Err()
	}
	if err := f.board.uncover(ctx); err != nil {
		return nil, err
	}
	picture, err := capture(d, area)
	if err != nil {
		return nil, err
	}
	words, err := f.readWords(ctx, picture)
	for i := range words {
		words[i].Bounds = words[i].Bounds.Add(area.Min)
	}
	isSecret := func(word ocr.Word) bool {
		return slices.ContainsFunc(tree, func(e desktop.Element) bool {
			return e.Role == desktop.Password && word.Bounds.Overlaps(e.Bounds)
		})
	}
	return phrases(slices.DeleteFunc(words, isSecret)), err
}
