package mouse

import (
	"context"
	"time"

	"jarvis/act"
	"jarvis/act/desktop"
)

// planWheel plans a turn of the wheel over the focused window, since someone who speaks has not put the pointer there.
func (m Mouse) planWheel(ctx context.Context, caller *act.Caller, turn func(desktop.Input) act.Result) (act.Plan, error) {
	d, w, err := m.Session.Target(ctx)
	if err != nil {
		return act.Plan{}, err
	}
	at := d.Pointer()
	if w.ID != 0 && !at.In(w.Bounds) {
		at = desktop.Centre(w.Bounds.Intersect(desktop.Bounds(d)))
	}
	in, err := m.Session.InputAt(ctx, caller, at)
	if err != nil {
		return act.Plan{}, err
	}
	return in.Propose(replies.Ask("ask.scroll"), desktop.Element{}, func(ctx context.Context) (act.Result, error) {
		if err := in.Aim(ctx, at); err != nil {
			return act.Result{}, err
		}
		return turn(in), nil
	}), nil
}

type scrollParams struct {
	Amount int `json:"amount" min:"-100" max:"100"`
}

func (m Mouse) scroll() act.Tool {
	return act.New(act.Spec[scrollParams]{
		Name: "scroll", Description: "turn the wheel; positive is up", Risk: act.Medium,
		Traits: act.Traits{Repeats: true, Explain: true, Does: act.Operates},
		Plan: func(ctx context.Context, caller *act.Caller, p scrollParams) (act.Plan, error) {
			return m.planWheel(ctx, caller, func(in desktop.Input) act.Result {
				in.Desktop.Scroll(p.Amount)
				return act.Result{Reply: replies.Say("scrolled")}
			})
		},
	})
}

type keepParams struct {
	Way  string `json:"way,omitempty" enum:"up,down"`
	Pace string `json:"pace,omitempty" enum:"slowly,slower,fast,faster,quickly"`
}

const longestScroll = 5 * time.Minute

// paces are the times between two clicks of the wheel.
var paces = map[string]time.Duration{
	"": 500 * time.Millisecond, "slowly": 1200 * time.Millisecond, "slower": 1200 * time.Millisecond,
	"fast": 150 * time.Millisecond, "faster": 150 * time.Millisecond, "quickly": 150 * time.Millisecond,
}

func (m Mouse) keepScrolling() act.Tool {
	return act.New(act.Spec[keepParams]{
		Name: "keep_scrolling", Description: "scroll until the next request", Risk: act.Medium, UserOnly: true,
		Traits: act.Traits{Does: act.Operates},
		Plan: func(ctx context.Context, caller *act.Caller, p keepParams) (act.Plan, error) {
			return m.planWheel(ctx, caller, func(in desktop.Input) act.Result {
				m.Session.GoOn(func(ctx context.Context) { scrollOn(ctx, in.Desktop, p) })
				return act.Result{Reply: replies.Say("scrolling")}
			})
		},
	})
}

// scrollOn ends when the user moves the pointer or holds a key such as Ctrl, with which the wheel would zoom, and when
// another window or page is in front.
func scrollOn(ctx context.Context, d desktop.Desktop, p keepParams) {
	ctx, cancel := context.WithTimeout(ctx, longestScroll)
	defer cancel()
	click := -1
	if p.Way == "up" {
		click = 1
	}
	for at, w := d.Pointer(), d.Focused(); ctx.Err() == nil && d.Pointer() == at && d.Focused() == w && !d.ModifiersHeld(); {
		d.Scroll(click)
		_ = act.Sleep(ctx, paces[p.Pace]) // the loop sees its end
	}
}
