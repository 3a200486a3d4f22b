// Package mouse has the tools that move the pointer, click, drag and scroll.
package mouse

import (
	"cmp"
	"context"
	"fmt"
	"image"

	"jarvis/act"
	"jarvis/act/desktop"
)

// Mouse is what these tools work with.
type Mouse struct{ Session *desktop.Session }

// Tools returns the family.
func (m Mouse) Tools() []act.Tool {
	return []act.Tool{
		m.click(clicking{tool: "click", done: "Clicked", button: desktop.Left, times: 1}),
		m.click(clicking{tool: "right_click", done: "Right-clicked", button: desktop.Right, times: 1}),
		m.click(clicking{tool: "double_click", done: "Double-clicked", button: desktop.Left, times: 2}),
		m.move(), m.drag(), m.scroll(), m.keepScrolling(), m.position(),
	}
}

type point struct {
	X int `json:"x"`
	Y int `json:"y"`
}

func (p point) String() string { return fmt.Sprintf("%d, %d", p.X, p.Y) }

// at is the input at coordinates that the caller has given.
func (m Mouse) at(ctx context.Context, caller *act.Caller, p image.Point) (desktop.Input, error) {
	in, err := m.Session.InputAt(ctx, caller, p)
	if in.Desktop != nil {
		err = cmp.Or(caller.CheckSeen(in.Desktop.FocusedID()), err)
	}
	return in, err
}

// clicking is a way to click.
type clicking struct {
	tool   string
	done   string // what the model is told
	button desktop.Button
	times  int
}

func (m Mouse) click(c clicking) act.Tool {
	return act.New(act.Spec[point]{
		Name: c.tool, Description: "at a point of the screen", Risk: act.Medium,
		Traits: act.Traits{Does: act.Anything},
		Plan: func(ctx context.Context, caller *act.Caller, p point) (act.Plan, error) {
			in, err := m.at(ctx, caller, image.Point(p))
			if err != nil {
				return act.Plan{}, err
			}
			question := replies.Ask("ask."+c.tool).Text("point", p.String())
			return in.Propose(question, desktop.Element{}, func(ctx context.Context) (act.Result, error) {
				if err := in.Aim(ctx, image.Point(p)); err != nil {
					return act.Result{}, err
				}
				m.Session.Mean(desktop.Window{})
				return act.Result{Text: fmt.Sprintf("%s at %s.", c.done, p), Reply: act.Done}, in.Click(c.button, c.times)
			}), nil
		},
	})
}

func (m Mouse) move() act.Tool {
	return act.New(act.Spec[point]{
		Name: "move_mouse", Description: "move the pointer", Risk: act.Medium,
		Plan: func(_ context.Context, caller *act.Caller, p point) (act.Plan, error) {
			d, err := m.Session.Desktop()
			if err != nil {
				return act.Plan{}, err
			}
			if err := caller.CheckSeen(d.FocusedID()); err != nil {
				return act.Plan{}, err
			}
			if err := desktop.OnScreen(d, image.Point(p)); err != nil {
				return act.Plan{}, err
			}
			question := replies.Ask("ask.move").Text("point", p.String())
			return act.Plan{Ask: question, Run: func(context.Context) (act.Result, error) {
				d.MovePointer(image.Point(p))
				return act.Result{Text: fmt.Sprintf("The pointer is at %s.", p), Reply: act.Done}, nil
			}}, nil
		},
	})
}

type dragParams struct {
	X1 int `json:"x1"`
	Y1 int `json:"y1"`
	X2 int `json:"x2"`
	Y2 int `json:"y2"`
}

func (m Mouse) drag() act.Tool {
	return act.New(act.Spec[dragParams]{
		Name: "drag", Description: "from one point to another", Risk: act.Medium,
		Traits: act.Traits{Does: act.Anything},
		Plan: func(ctx context.Context, caller *act.Caller, p dragParams) (act.Plan, error) {
			from, to := image.Pt(p.X1, p.Y1), image.Pt(p.X2, p.Y2)
			in, err := m.at(ctx, caller, from)
			if err != nil {
				return act.Plan{}, err
			}
			drop, err := m.Session.InputAt(ctx, caller, to)
			if err != nil {
				return act.Plan{}, err
			}
			question := replies.Ask("ask.drag").Text("from", point(from).String()).Text("to", point(to).String())
			plan := drop.Propose(question, desktop.Element{}, func(ctx context.Context) (act.Result, error) {
				m.Session.Mean(desktop.Window{})
				return act.Result{Text: "Dragged.", Reply: act.Done}, in.Drag(ctx, from, to)
			})
			if in.Window.ID != drop.Window.ID { // a yes for one window does not reach into another
				plan.Scope = act.Scope{}
			}
			return plan, nil
		},
	})
}

func (m Mouse) position() act.Tool {
	return act.New(act.Spec[act.None]{
		Name: "get_mouse_position", Description: "where the pointer is",
		Traits: act.Traits{Reads: true},
		Run: func(context.Context, act.None) (act.Result, error) {
			d, err := m.Session.Desktop()
			if err != nil {
				return act.Result{}, err
			}
			return act.Result{Reply: replies.Say("pointer").Text("point", point(d.Pointer()).String())}, nil
		},
	})
}
