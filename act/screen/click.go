package screen

import (
	"cmp"
	"context"
	"strconv"
	"time"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/act/screen/finder"
	"jarvis/internal/base/lang"
)

// clicking is a way to click.
type clicking struct {
	button desktop.Button
	times  int
}

var (
	plainClick = clicking{desktop.Left, 1}
	clickings  = map[string]clicking{"left": plainClick, "right": {desktop.Right, 1}, "double": {desktop.Left, 2}, "hover": {}}
)

type clickParams struct {
	Name  string `json:"name" max:"200"`
	How   string `json:"how,omitempty" enum:"left,right,double,hover"`
	Times int    `json:"times,omitempty" min:"1" max:"20"`
}

func (f family) clickElement() act.Tool {
	return act.New(act.Spec[clickParams]{
		Name: "click_element", Description: "click a button, link or label by its name or #number", Risk: act.Medium,
		Traits: act.Traits{
			Explain: true, Named: []string{"name"}, Subtle: []string{"how", "times"}, Does: act.Anything,
			Then: []string{"read_screen", "type_text"},
		},
		Plan: f.planClick,
	})
}

func (f family) planClick(ctx context.Context, caller *act.Caller, p clickParams) (act.Plan, error) {
	how := cmp.Or(p.How, "left")
	if m, n, isNumber := f.numberFor(caller, p.Name); isNumber && m.isShown && m.grids != nil && !caller.Model {
		return f.planInGrid(ctx, caller, m, n, how)
	}
	aim, question := target{said: p.Name, kind: finder.Anything}, replies.Ask("click.ask").Text("name", strconv.Quote(p.Name))
	return f.planStep(ctx, caller, aim, question, func(ctx context.Context, s *step) (lang.Phrase, error) {
		e, err := s.seek(ctx, aim)
		if err != nil {
			return nil, err
		}
		reply := replies.Say("click.clicked").Text("name", p.Name)
		if _, _, isNumber := f.numberFor(caller, p.Name); isNumber || how == "hover" {
			reply = act.Done
		}
		for range p.Times - 1 {
			if e, err = s.clickOnceMore(ctx, e, clickings[how], aim); err != nil {
				return nil, err
			}
		}
		return reply, s.clickAndSettle(ctx, e, clickings[how])
	})
}

// clickOnceMore clicks, and gives the control for the next time, since a page may have made it anew.
func (s *step) clickOnceMore(ctx context.Context, e desktop.Element, how clicking, aim target) (desktop.Element, error) {
	before := desktop.Survey(ctx, s.Desktop, s.Window, desktop.InView)
	if err := s.click(ctx, e, how); err != nil {
		return e, err
	}
	s.changes(ctx, before)
	return s.seek(ctx, aim)
}

// clickAndSettle lets the program show what a click has done, if another step follows.
func (s *step) clickAndSettle(ctx context.Context, e desktop.Element, how clicking) error {
	if !s.caller.Continues {
		return s.click(ctx, e, how)
	}
	before := desktop.Survey(ctx, s.Desktop, s.Window, desktop.InView)
	if err := s.click(ctx, e, how); err != nil {
		return err
	}
	if how == plainClick && e.Role == desktop.Checkbox {
		if !s.becomes(ctx, e, func(now desktop.Element) bool { return now.Checked != e.Checked }) {
			return replies.Say("tick.unchanged").Text("name", finder.Label(e, s.seen)).Err()
		}
		return nil
	}
	if e.Role != desktop.Field && s.changes(ctx, before) {
		return act.Sleep(ctx, 200*time.Millisecond) // a dialog has the focus a moment before its field does
	}
	return ctx.Err()
}

func (s *step) click(ctx context.Context, e desktop.Element, how clicking) error {
	if isStyledAway(e) {
		return s.pressUnseen(ctx, e)
	}
	if err := s.AimAtElement(ctx, e); err != nil {
		return err
	}
	// A page's tree does not tell what covers a control: a banner, a bar that stays, the browser's suggestions.
	isPressable := e.InPage && e.Handle != nil && e.Role != desktop.Label && e.Role != desktop.Item && !finder.Fields.Has(e.Role)
	if how == plainClick && isPressable && e.Handle.Press(ctx) {
		return nil
	}
	return s.Click(how.button, how.times)
}

func (s *step) pressUnseen(ctx context.Context, e desktop.Element) error {
	if err := s.Recheck(); err != nil || e.Handle.Press(ctx) {
		return err
	}
	return replies.Say("click.unreached").Text("name", finder.Label(e, s.seen)).Err()
}
