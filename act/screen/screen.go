package screen

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/act/screen/ocr"
)

// Screen is what these tools work with.
type Screen struct {
	Session *desktop.Session
	// See asks the model about a picture. It fails if the model cannot see.
	See func(ctx context.Context, png []byte, question string) (string, error)
}

// Tools returns the family.
func (s Screen) Tools() []act.Tool {
	return []act.Tool{s.screenshot(), s.size(), s.find(), s.read(), s.clickElement(), s.look()}
}

func (s Screen) size() act.Tool {
	return act.New(act.Spec[act.None]{
		Name: "get_screen_size", Description: "in pixels",
		Traits: act.Traits{Reads: true},
		Run: func(context.Context, act.None) (act.Result, error) {
			d, err := s.Session.Desktop()
			if err != nil {
				return act.Result{}, err
			}
			var monitors []string
			for _, monitor := range d.Monitors() {
				monitors = append(monitors, desktop.Describe(monitor))
			}
			size := desktop.Bounds(d).Size()
			return act.Result{Text: strings.Join(monitors, "; "), Say: fmt.Sprintf("The screen is %d by %d pixels.", size.X, size.Y)}, nil
		},
	})
}

// recognise reads the text in an area, leaving out what lies in the tree's password fields: one may be showing its content.
func recognise(ctx context.Context, d desktop.Desktop, area image.Rectangle, tree []desktop.Element) ([]phrase, error) {
	if area = area.Intersect(desktop.Bounds(d)); area.Empty() {
		return nil, errors.New("that window is not on the screen")
	}
	picture, err := d.Capture(area)
	if err != nil {
		return nil, fmt.Errorf("the screen could not be read: %w", err)
	}
	words, err := ocr.Read(ctx, picture)
	for i := range words {
		words[i].Bounds = words[i].Bounds.Add(area.Min)
	}
	return phrases(slices.DeleteFunc(words, func(word ocr.Word) bool {
		return slices.ContainsFunc(tree, func(e desktop.Element) bool { return e.Role == desktop.Password && word.Bounds.Overlaps(e.Bounds) })
	})), err
}

type readParams struct {
	Page int `json:"page,omitempty" min:"1" max:"1000"`
}

func (s Screen) read() act.Tool {
	return act.New(act.Spec[readParams]{
		Name: "read_screen", Description: "the focused window's text and controls",
		Traits: act.Traits{
			Reads: true, Doing: replies.Say("doing.read_screen"),
			Then: []string{"click_element", "type_text", "get_clipboard", "read_file", "edit_file", "write_file", "run_python_script"},
		},
		Plan: func(_ context.Context, caller *act.Caller, p readParams) (act.Plan, error) {
			return act.Plan{Run: func(ctx context.Context) (act.Result, error) { return s.readWindow(ctx, caller, p.Page) }}, nil
		},
	})
}

func (s Screen) readWindow(ctx context.Context, caller *act.Caller, page int) (act.Result, error) {
	d, err := s.Session.Settled(ctx)
	if err != nil {
		return act.Result{}, err
	}
	w := d.Focused()
	s.Session.Mean(w)
	tree := d.Elements(ctx, w)
	elements := visible(tree)
	if sparse(elements, w) {
		found, err := recognise(ctx, d, cmp.Or(w.Bounds, desktop.Bounds(d)), tree)
		if err != nil && len(elements) == 0 {
			return act.Result{}, err
		}
		elements = withRecognised(elements, found)
	}
	caller.Saw(w.ID)
	listing, plain := render(elements)
	text, err := caller.Page(strings.TrimSpace(w.Title+"\n"+listing), page)
	return act.Result{Text: text, Say: cmp.Or(act.Aloud(plain), "I see no text there."), Outside: true}, err
}

type findParams struct {
	Text string `json:"search_text" max:"200"`
}

func (s Screen) find() act.Tool {
	return act.New(act.Spec[findParams]{
		Name: "find_text_on_screen", Description: "where a text is",
		Traits: act.Traits{
			Reads: true, Leads: true,
			Then: []string{"click", "double_click", "right_click", "move_mouse", "drag"},
		},
		Plan: func(_ context.Context, caller *act.Caller, p findParams) (act.Plan, error) {
			return act.Plan{Run: func(ctx context.Context) (act.Result, error) {
				d, err := s.Session.Settled(ctx)
				if err != nil {
					return act.Result{}, err
				}
				w := d.Focused()
				found, err := locate(ctx, d, w, desktop.Bounds(d), p.Text, false)
				if err != nil || len(found) == 0 {
					return act.Result{Text: fmt.Sprintf("%q is not on the screen.", p.Text)}, err
				}
				caller.Saw(w.ID)
				return act.Result{Text: strings.Join(places(found), "\n"), Say: "I see it in " + act.Count(len(found), "place") + ".", Outside: true}, nil
			}}, nil
		},
	})
}

// locate looks for a text in a window's tree, and failing that in the pixels of an area.
func locate(ctx context.Context, d desktop.Desktop, w desktop.Window, area image.Rectangle, text string, bestOnly bool) ([]desktop.Element, error) {
	tree := d.Elements(ctx, w)
	if found := inTree(visible(tree), text, bestOnly); len(found) > 0 {
		return found, nil
	}
	read, err := recognise(ctx, d, area, tree)
	return inPhrases(read, text, bestOnly), err
}

func places(found []desktop.Element) (lines []string) {
	const most = 10
	for _, e := range found[:min(len(found), most)] {
		at := desktop.Centre(e.Bounds)
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s %q at %d, %d", e.Role, act.Shorten(e.Name, 60), at.X, at.Y)))
	}
	if len(found) > most {
		lines = append(lines, fmt.Sprint(len(found)-most, " more"))
	}
	return lines
}

type elementParams struct {
	Name string `json:"name" max:"200"`
}

func (s Screen) clickElement() act.Tool {
	return act.New(act.Spec[elementParams]{
		Name: "click_element", Description: "click a button, link or label by its name", Risk: act.Medium,
		Traits: act.Traits{Explain: true, Does: act.Anything, Then: []string{"read_screen", "type_text"}},
		Plan: func(ctx context.Context, caller *act.Caller, p elementParams) (act.Plan, error) {
			in, err := s.Session.InputFor(ctx, caller)
			if err != nil {
				return act.Plan{}, err
			}
			// It is looked for only after any question, since a control can vanish or be covered while one is open.
			return in.Plan(fmt.Sprintf("Click %q", p.Name), "", desktop.Element{}, func(ctx context.Context) (act.Result, error) {
				if err := clickNamed(ctx, in, p.Name); err != nil {
					return act.Result{}, err
				}
				s.Session.Mean(desktop.Window{})
				return act.Result{Text: "Clicked " + p.Name + "."}, nil
			}), nil
		},
	})
}

func clickNamed(ctx context.Context, in desktop.Input, name string) error {
	d := in.Desktop
	w := d.Focused()
	if w.ID != in.Window.ID {
		return errors.New("another window has come to the front, so nothing was clicked; look at the screen again")
	}
	found, err := locate(ctx, d, w, cmp.Or(w.Bounds, desktop.Bounds(d)), name, true)
	switch {
	case err != nil:
		return err
	case len(found) == 0:
		return fmt.Errorf("nothing in this window is called %s", name)
	case len(found) > 1:
		return act.Quoting(fmt.Errorf("several things match %s, so none was clicked: %s", name, strings.Join(places(found), "; ")))
	}
	at := desktop.Centre(found[0].Bounds)
	if !at.In(w.Bounds) { // an item of a menu that hangs out of its window
		in.Window = desktop.WindowAt(d, at)
	}
	if err := in.Aim(ctx, at); err != nil {
		return err
	}
	return in.Click(desktop.Left, 1)
}
