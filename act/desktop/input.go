package desktop

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"time"

	"jarvis/act"
	"jarvis/internal/base/keys"
	"jarvis/internal/base/lang"
)

// Input is the window that keys or clicks are about to go to, once it has passed the rules.
type Input struct {
	Desktop Desktop
	Window  Window
	caller  *act.Caller
}

// InputFor checks the window that keys are meant for.
func (s *Session) InputFor(ctx context.Context, caller *act.Caller) (Input, error) {
	d, w, err := s.Target(ctx)
	if err != nil {
		return Input{}, err
	}
	return Input{Desktop: d, Window: w, caller: caller}, w.checkOpenToInput()
}

// InputAt checks the window at a point.
func (s *Session) InputAt(ctx context.Context, caller *act.Caller, at image.Point) (Input, error) {
	d, err := s.Settled(ctx)
	if err != nil {
		return Input{}, err
	}
	if err := OnScreen(d, at); err != nil {
		return Input{}, err
	}
	in := Input{Desktop: d, Window: WindowAt(d, at), caller: caller}
	if in.Window.ID == 0 && caller.Model { // Jarvis's own icon and menu are there
		return in, act.Deny(replies.Say("refused.outside_windows"))
	}
	return in, in.Window.checkOpenToInput()
}

// Focus returns the element that keys would go to, and whether the window shows a password field at all.
func (in Input) Focus(ctx context.Context) (focused Element, hasPassword bool) {
	for _, e := range in.Desktop.Elements(ctx, in.Window) {
		if e.Role == Password {
			hasPassword = true
		}
		if e.Focused && focused.Role != Password {
			focused = e
		}
	}
	return focused, hasPassword
}

// Propose makes the plan for some input, whose question gets the window's name as {{.window}}. What the model sends to a
// terminal or a run box is asked about every time; elsewhere one yes covers the window.
func (in Input) Propose(question *lang.Message, focused Element, run func(context.Context) (act.Result, error)) act.Plan {
	plan := act.Plan{Ask: question.With("window", in.Window.Called()), Run: run}
	switch {
	case !in.Window.runsCommands(focused):
		plan.Scope = act.Scope{Key: fmt.Sprint("window ", in.Window.ID), Further: replies.Say("scope")}
	case in.caller.Model:
		plan.Risk = act.High
	}
	return plan
}

// RunsCommands reports whether what is typed into an element of the window may be run.
func (in Input) RunsCommands(focused Element) bool { return in.Window.runsCommands(focused) }

// Plan is Propose for a tool that words its question itself, in English.
func (in Input) Plan(what, detail string, focused Element, run func(context.Context) (act.Result, error)) act.Plan {
	plan := in.Propose(replies.Ask("in_window").Text("what", what), focused, run)
	plan.Summary, plan.Detail = plan.Ask.In(lang.English), detail
	plan.Ask = nil // it would hide a caller's change to the Summary
	return plan
}

// Aim moves the pointer to a point, if the window that was checked is still what lies there.
func (in Input) Aim(ctx context.Context, at image.Point) error {
	if err := keysUp(ctx, in.Desktop); err != nil {
		return err
	}
	there := WindowAt(in.Desktop, at)
	if there.ID != in.Window.ID {
		return replies.Say("covered").Err()
	}
	if err := there.checkOpenToInput(); err != nil { // a browser may show another page by now
		return err
	}
	in.Desktop.MovePointer(at)
	return nil
}

// AimAtElement is Aim for an element of the window, which must still be in front. An item of its menu may hang out of it,
// over a window that lies behind.
func (in Input) AimAtElement(ctx context.Context, e Element) error {
	at := Centre(e.Bounds)
	if err := keysUp(ctx, in.Desktop); err != nil {
		return err
	}
	if err := in.Recheck(); err != nil {
		return err
	}
	if w := in.Desktop.Focused(); at.In(w.Bounds) {
		return in.Aim(ctx, at)
	}
	windows, _ := in.Desktop.Windows() // with no list, no window is known to be in the way
	own := slices.IndexFunc(windows, func(w Window) bool { return w.ID == in.Window.ID })
	covers := func(w Window) bool { return at.In(w.Bounds) && !w.Minimised }
	if !slices.Contains(hanging, e.Role) || slices.ContainsFunc(windows[:max(0, own)], covers) {
		return replies.Say("covered").Err()
	}
	in.Desktop.MovePointer(at)
	return nil
}

// hanging are the roles of what a menu or a drop-down list holds.
var hanging = []Role{Menu, MenuItem, Item, Option}

// Recheck makes sure, just before the input, that the window which was checked has the focus and is still open to it.
func (in Input) Recheck() error {
	w := in.Desktop.Focused()
	if w.ID != in.Window.ID {
		return replies.Say("not_the_same").Err()
	}
	return w.checkOpenToInput()
}

// Click presses and releases a button some times.
func (in Input) Click(button Button, times int) (err error) {
	for i := range times {
		if i > 0 {
			time.Sleep(15 * time.Millisecond) // Chromium takes two clicks of the same millisecond for one
		}
		err = errors.Join(err, in.Desktop.SetButton(button, true), in.Desktop.SetButton(button, false))
	}
	return err
}

// Drag moves in steps, since programs take a single jump for no drag at all. It slows down as a hand does: a drop is lost
// unless its target has seen the pointer move over it, and has had time to agree. The button comes up whatever happens.
func (in Input) Drag(ctx context.Context, from, to image.Point) error {
	const steps, pace, rest = 16, 20 * time.Millisecond, 100 * time.Millisecond
	if err := in.Aim(ctx, from); err != nil {
		return err
	}
	err := in.Desktop.SetButton(Left, true)
	for left := steps - 1; left >= 0 && err == nil; left-- {
		in.Desktop.MovePointer(to.Add(from.Sub(to).Mul(left * left).Div(steps * steps)))
		err = act.Sleep(ctx, pace)
	}
	if err == nil {
		err = act.Sleep(ctx, rest)
	}
	return errors.Join(err, in.Desktop.SetButton(Left, false))
}

// Press sends a chord to the window, if it is still the one that was checked.
func (in Input) Press(ctx context.Context, chord keys.Chord) error {
	if err := Ready(ctx, in.Desktop, in.Window); err != nil {
		return err
	}
	if err := in.Recheck(); err != nil {
		return err
	}
	return in.Desktop.Press(ctx, chord)
}
