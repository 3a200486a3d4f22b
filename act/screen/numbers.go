package screen

import (
	"cmp"
	"context"
	"image"
	"slices"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/act/screen/finder"
	"jarvis/act/screen/marks"
)

// numberPieces leaves out the tags of those that are out of view, whose numbers still count.
func numberPieces(d desktop.Desktop, controls []desktop.Element) (pieces []*image.RGBA) {
	var areas []image.Rectangle
	for _, e := range controls {
		areas = append(areas, e.Bounds)
	}
	for i, piece := range marks.Numbers(areas, d.Monitors()) {
		if !controls[i].Hidden {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

func (f family) showNumbers() act.Tool {
	return act.New(act.Spec[act.None]{
		Name: "show_numbers", Description: "draw a number on each control of the window", UserOnly: true,
		Traits: act.Traits{Does: act.Operates},
		Plan: func(ctx context.Context, caller *act.Caller, _ act.None) (act.Plan, error) {
			in, err := f.Session.InputFor(ctx, caller)
			return act.Plan{Run: func(ctx context.Context) (act.Result, error) { return f.number(ctx, in.Desktop, in.Window) }}, err
		},
	})
}

func (f family) number(ctx context.Context, d desktop.Desktop, w desktop.Window) (act.Result, error) {
	tree := desktop.Survey(ctx, d, w, desktop.InView)
	controls := finder.Controls(tree)
	isOfAPage := func(e desktop.Element) bool { return e.InPage }
	if w.ID != 0 && sparse(tree, w) && !slices.ContainsFunc(controls, isOfAPage) {
		read, err := f.recognise(ctx, d, cmp.Or(w.Bounds, desktop.Bounds(d)), tree)
		if err != nil && len(controls) == 0 {
			return act.Result{}, err
		}
		known := visible(tree)
		controls = slices.Concat(finder.Rows(append(controls, withRecognised(known, read)[len(known):]...), elementBounds)...)
	}
	if len(controls) == 0 {
		return act.Result{}, replies.Say("numbers.no_controls").Err()
	}
	err := f.board.show(d, marking{window: d.Focused(), controls: controls}, numberPieces(d, controls))
	return act.Result{Reply: replies.Say("numbers.shown").Count(len(controls))}, err
}

func (f family) hideNumbers() act.Tool {
	return act.New(act.Spec[act.None]{
		Name: "hide_numbers", Description: "take the numbers or the grid away", UserOnly: true, Traits: act.Traits{Does: act.Operates},
		Run: func(context.Context, act.None) (act.Result, error) {
			f.board.hide()
			return act.Result{Reply: act.Done}, nil
		},
	})
}

type pickParams struct {
	Number string `json:"number,omitempty" max:"50"` // without one, the middle of the grid
	How    string `json:"how,omitempty" enum:"left,right,double,grab,drop"`
}

func (f family) pickNumber() act.Tool {
	return act.New(act.Spec[pickParams]{
		Name: "pick_number", Description: "click a number, or narrow the grid to it", Risk: act.Medium, UserOnly: true,
		Traits: act.Traits{Does: act.Anything},
		Plan: func(ctx context.Context, caller *act.Caller, p pickParams) (act.Plan, error) {
			m, n, isNumber := f.numberFor(caller, p.Number)
			switch {
			case m.isShown && m.grids != nil && (isNumber || p.Number == ""):
				return f.planInGrid(ctx, caller, m, n, p.How)
			case !isNumber || p.How == "grab" || p.How == "drop":
				return act.Plan{}, replies.Say("numbers.not_shown").Err()
			}
			return f.planClick(ctx, caller, clickParams{Name: p.Number, How: p.How})
		},
	})
}
