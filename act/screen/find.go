package screen

import (
	"cmp"
	"context"
	"image"
	"strconv"
	"strings"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/internal/base/lang"
)

// search is a text to look for in a window's tree, and failing that in the pixels of an area.
type search struct {
	text     string
	window   desktop.Window
	area     image.Rectangle
	bestOnly bool
}

func (f family) locate(ctx context.Context, d desktop.Desktop, s search) ([]desktop.Element, error) {
	tree := d.Elements(ctx, s.window)
	if found := inTree(visible(tree), s.text, s.bestOnly); len(found) > 0 {
		return found, nil
	}
	read, err := f.recognise(ctx, d, s.area, tree)
	return inPhrases(read, s.text, s.bestOnly), err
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
	found, err := f.locate(ctx, d, search{text: text, window: w, area: desktop.Bounds(d)})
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

type elementParams struct {
	Name string `json:"name" max:"200"`
}

func (f family) clickElement() act.Tool {
	return act.New(act.Spec[elementParams]{
		Name: "click_element", Description: "click a button, link or label by its name or #number", Risk: act.Medium,
		Traits: act.Traits{Explain: true, Named: []string{"name"}, Does: act.Anything, Then: []string{"read_screen", "type_text"}},
		Plan: func(ctx context.Context, caller *act.Caller, p elementParams) (act.Plan, error) {
			in, err := f.Session.InputFor(ctx, caller)
			if err != nil {
				return act.Plan{}, err
			}
			question := replies.Ask("click.ask").Text("name", strconv.Quote(p.Name))
			// It is looked for only after any question, since a control can vanish or be covered while one is open.
			return in.Propose(question, desktop.Element{}, func(ctx context.Context) (act.Result, error) {
				if err := f.clickNamed(ctx, in, p.Name); err != nil {
					return act.Result{}, err
				}
				f.Session.Mean(desktop.Window{})
				return act.Result{Reply: replies.Say("click.clicked").Text("name", p.Name)}, nil
			}), nil
		},
	})
}

func (f family) clickNamed(ctx context.Context, in desktop.Input, name string) error {
	d := in.Desktop
	w := d.Focused()
	if w.ID != in.Window.ID {
		return replies.Say("click.covered").Err()
	}
	var err error
	found, isNumber := f.last.control(name, w.ID, func() []desktop.Element { return visible(d.Elements(ctx, w)) })
	if !isNumber {
		found, err = f.locate(ctx, d, search{text: name, window: w, area: cmp.Or(w.Bounds, desktop.Bounds(d)), bestOnly: true})
	}
	switch {
	case err != nil:
		return err
	case len(found) == 0:
		return replies.Say("click.missing").Text("name", name).Err()
	case len(found) > 1:
		return act.Quoting(replies.Say("click.several").Text("name", name).With("places", lang.Join("; ", places(found)...)).Err())
	}
	if err := in.AimAtElement(ctx, found[0]); err != nil {
		return err
	}
	return in.Click(desktop.Left, 1)
}
