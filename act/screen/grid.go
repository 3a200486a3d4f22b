package screen

import (
	"context"
	"image"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/act/screen/finder"
	"jarvis/act/screen/marks"
)

func (f family) showGrid() act.Tool {
	return act.New(act.Spec[act.None]{
		Name: "show_grid", Description: "draw a grid that reaches any pixel in three steps", UserOnly: true,
		Traits: act.Traits{Does: act.Operates},
		Run: func(ctx context.Context, _ act.None) (act.Result, error) {
			d, err := f.Session.Settled(ctx)
			if err != nil {
				return act.Result{}, err
			}
			f.board.hide()
			whole := desktop.Bounds(d)
			picture, err := capture(d, whole)
			if err != nil {
				return act.Result{}, err
			}
			m := marking{window: d.Focused(), grids: wholeGrids(d), picture: marks.Over(picture, whole, nil)}
			return act.Result{Reply: replies.Say("grid.shown")}, f.drawGrids(d, m)
		},
	})
}

func wholeGrids(d desktop.Desktop) (grids []marks.Grid) {
	for _, monitor := range d.Monitors() {
		grids = append(grids, marks.Grid{Area: monitor, Monitor: monitor})
	}
	return grids
}

func (f family) drawGrids(d desktop.Desktop, m marking) error {
	var pieces []*image.RGBA
	first := 1
	for _, g := range m.grids {
		pieces = append(pieces, g.Pieces(first, m.picture)...)
		first += len(g.Cells())
	}
	return f.board.show(d, m, pieces)
}

// cell gives the grid within a number's cell. With 0, that is the grid that was last narrowed to.
func (m marking) cell(number int) (marks.Grid, error) {
	if number == 0 && m.grids[0].Area == m.grids[0].Monitor {
		return marks.Grid{}, replies.Say("grid.nowhere").Err()
	}
	if number == 0 {
		return m.grids[0], nil
	}
	n := number
	for _, g := range m.grids {
		cells := g.Cells()
		if n <= len(cells) {
			return marks.Grid{Area: cells[n-1], Monitor: g.Monitor}, nil
		}
		n -= len(cells)
	}
	return marks.Grid{}, replies.Say("numbers.none_such").Int("number", number).Err()
}

// middle is a pixel of an area, also left of the origin, where a halved sum would be rounded out of it.
func middle(g marks.Grid) image.Point { return g.Area.Min.Add(g.Area.Size().Div(2)) }

func (f family) planInGrid(ctx context.Context, caller *act.Caller, m marking, number int, how string) (act.Plan, error) {
	g, err := m.cell(number)
	if err != nil {
		return act.Plan{}, err
	}
	d, err := f.Session.Desktop()
	if err != nil {
		return act.Plan{}, err
	}
	at := middle(g)
	redraw := func(context.Context) (act.Result, error) { return act.Result{Reply: act.Done}, f.drawGrids(d, m) }
	switch {
	case how == "":
		m.grids = []marks.Grid{g}
		return act.Plan{Run: redraw}, nil
	case how == "grab":
		m.grids, m.grabbed = wholeGrids(d), &at
		return act.Plan{Run: redraw}, nil
	case how == "drop" && m.grabbed == nil:
		return act.Plan{}, replies.Say("grid.nothing_held").Err()
	case how == "drop":
		return f.planDrag(ctx, caller, *m.grabbed, at)
	}
	f.board.hide()
	in, err := f.Session.InputAt(ctx, caller, at)
	if err != nil {
		return act.Plan{}, err
	}
	return in.Propose(replies.Ask("grid.ask"), desktop.Element{}, func(ctx context.Context) (act.Result, error) {
		if err := in.Aim(ctx, at); err != nil {
			return act.Result{}, err
		}
		f.Session.Mean(desktop.Window{})
		return act.Result{Reply: act.Done}, in.Click(clickings[how].button, clickings[how].times)
	}), nil
}

func (f family) planGridDrag(ctx context.Context, caller *act.Caller, m marking, from int, to string) (act.Plan, error) {
	start, err := m.cell(from)
	if err != nil {
		return act.Plan{}, err
	}
	n, isNumber := finder.Number(to)
	if !isNumber {
		return act.Plan{}, replies.Say("grid.nowhere").Err()
	}
	at := middle(start)
	m.grabbed = &at
	return f.planInGrid(ctx, caller, m, n, "drop")
}

func (f family) planDrag(ctx context.Context, caller *act.Caller, from, to image.Point) (act.Plan, error) {
	f.board.hide()
	in, err := f.Session.InputAt(ctx, caller, from)
	if err != nil {
		return act.Plan{}, err
	}
	drop, err := f.Session.InputAt(ctx, caller, to)
	if err != nil {
		return act.Plan{}, err
	}
	return drop.Propose(replies.Ask("grid.ask_drag"), desktop.Element{}, func(ctx context.Context) (act.Result, error) {
		f.Session.Mean(desktop.Window{})
		return act.Result{Reply: act.Done}, in.Drag(ctx, from, to)
	}), nil
}
