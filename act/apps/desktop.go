package apps

import (
	"cmp"
	"context"
	"errors"

	"jarvis/act"
	"jarvis/act/desktop"
)

type desktopParams struct {
	How  string `json:"how" enum:"show,next_workspace,previous_workspace,other_screen"`
	Name string `json:"name,omitempty" max:"200"` // of the window for the other screen
}

func (f family) arrangeDesktop() act.Tool {
	return act.New(act.Spec[desktopParams]{
		Name: "arrange_desktop", Description: "show the desktop, change the workspace, or move a window to the other screen",
		Risk: act.Medium, UserOnly: true, Traits: act.Traits{Does: act.Closes},
		Plan: func(ctx context.Context, caller *act.Caller, p desktopParams) (act.Plan, error) {
			d, err := f.session.Desktop()
			if err != nil {
				return act.Plan{}, err
			}
			spaces, hasSpaces := d.(desktop.Spaces)
			switch {
			case p.How == "show":
				return f.planDesktop(func() error { return minimiseAll(d) }), nil
			case !hasSpaces:
				return act.Plan{}, replies.Say("desktop.no_spaces").Err()
			case p.How != "other_screen":
				return f.planDesktop(func() error { return spaces.StepWorkspace(p.How == "next_workspace") }), nil
			}
			return f.planFor(ctx, caller, cmp.Or(p.Name, "this window"), windowAction{
				question: replies.Ask("window.ask_arrange"),
				do: func(ctx context.Context, d desktop.Desktop, w desktop.Window) error {
					if err := desktop.Ready(ctx, d, w); err != nil {
						return err
					}
					return spaces.MoveToMonitor(w)
				},
			})
		},
	})
}

func (f family) planDesktop(change func() error) act.Plan {
	return act.Plan{Ask: replies.Ask("desktop.ask"), Run: func(context.Context) (act.Result, error) {
		f.session.Mean(desktop.Window{})
		return act.Result{Reply: act.Done}, change()
	}}
}

func minimiseAll(d desktop.Desktop) error {
	windows, err := d.Windows()
	for _, w := range windows {
		if w.ID != 0 && !w.Minimised {
			err = errors.Join(err, d.Arrange(w, desktop.Minimise))
		}
	}
	return err
}
