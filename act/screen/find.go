package screen

import (
	"context"
	"strconv"
	"strings"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/internal/base/lang"
)

// locate looks for a text in a window's tree, and failing that in the pixels of the desktop.
func (f family) locate(ctx context.Context, d desktop.Desktop, w desktop.Window, text string) ([]desktop.Element, error) {
	tree := d.Elements(ctx, w)
	if found := inTree(visible(tree), text); len(found) > 0 {
		return found, nil
	}
	read, err := f.recognise(ctx, d, desktop.Bounds(d), tree)
	return inPhrases(read, text, false), err
}

func places(found []desktop.Element) (lines []lang.Phrase) {
	const most = 10
	for _, e := range found[:min(len(found), most)] {
		at := desktop.Centre(e.Bounds)
		place := replies.Say("find.place").
			Text("role", string(e.Role)).Text("name", strconv.Quote(act.Shorten(e.Name, 60))).
			Int("x", at.X).Int("y", at.Y)
		lines = append(lines, lang.Shaped(place, strings.TrimSpace)) // a label has no role
	}
	if len(found) > most {
		lines = append(lines, replies.Say("find.further").Int("rest", len(found)-most))
	}
	return lines
}

type findParams struct {
	Text string `json:"search_text" max:"200"`
}

func (f family) find() act.Tool {
	return act.New(act.Spec[findParams]{
		Name: "find_text_on_screen", Description: "where a text is",
		Traits: act.Traits{
			Reads: true, Leads: true,
			Then: []string{"click", "double_click", "right_click", "move_mouse", "drag"},
		},
		Plan: func(_ context.Context, caller *act.Caller, p findParams) (act.Plan, error) {
			return act.Plan{Run: func(ctx context.Context) (act.Result, error) { return f.findText(ctx, caller, p.Text) }}, nil
		},
	})
}

func (f family) findText(ctx context.Context, caller *act.Caller, text string) (act.Result, error) {
	d, err := f.Session.Settled(ctx)
	if err != nil {
		return act.Result{}, err
	}
	w := d.Focused()
	found, err := f.locate(ctx, d, w, text)
	if err != nil {
		return act.Result{}, err
	}
	if len(found) == 0 {
		return act.Result{Reply: replies.Say("find.missing").Text("text", strconv.Quote(text))}, nil
	}
	caller.Saw(w.ID)
	return act.Result{
		Text:    lang.Join("\n", places(found)...).In(lang.English),
		Reply:   replies.Say("find.found").Count(len(found)),
		Outside: true,
	}, nil
}
