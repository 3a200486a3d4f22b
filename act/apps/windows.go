package apps

import (
	"context"
	"errors"
	"slices"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/internal/base/lang"
)

// line names a window by its program and its title.
func line(w desktop.Window) lang.Phrase {
	return lang.Join("", w.Called(), lang.Text(": "+act.Shorten(w.Title, 80)))
}

func (f family) list() act.Tool {
	return act.New(act.Spec[act.None]{
		Name: "list_running_apps", Description: "the open windows",
		Traits: act.Traits{Reads: true, Answers: true, Then: []string{"focus_window", "close_window"}},
		Run: func(context.Context, act.None) (act.Result, error) {
			d, err := f.session.Desktop()
			if err != nil {
				return act.Result{}, err
			}
			windows, err := d.Windows()
			if err != nil {
				return act.Result{}, err
			}
			return listing(slices.DeleteFunc(windows, func(w desktop.Window) bool { return w.ID == 0 })), nil
		},
	})
}

// listing gives the model each window, and the user each program.
func listing(windows []desktop.Window) act.Result {
	if len(windows) == 0 {
		return act.Result{Reply: replies.Say("window.none_open")}
	}
	var lines, programs []lang.Phrase
	seen := map[string]bool{}
	for _, w := range windows {
		lines = append(lines, line(w))
		if !seen[w.Name()] {
			seen[w.Name()] = true
			programs = append(programs, w.Called())
		}
	}
	return act.Result{
		Text:    lang.Join("\n", lines...).In(lang.English),
		Reply:   replies.Say("window.open").Count(len(programs)).With("programs", lang.Some(programs, 8)),
		Outside: true,
	}
}

func (f family) active() act.Tool {
	return act.New(act.Spec[act.None]{
		Name: "get_active_window", Description: "the focused window",
		Traits: act.Traits{Reads: true},
		Run: func(ctx context.Context, _ act.None) (act.Result, error) {
			d, err := f.session.Settled(ctx)
			if err != nil {
				return act.Result{}, err
			}
			w := d.Focused()
			if w.ID == 0 {
				return act.Result{Reply: replies.Say("window.none_focused")}, nil
			}
			text := line(w).In(lang.English) + " (" + desktop.Describe(w.Bounds) + ")"
			return act.Result{Text: text, Reply: lang.Sentence(line(w)), Outside: true}, nil
		},
	})
}

type windowParams struct {
	Name string `json:"name" max:"200"`
}

func (f family) focus() act.Tool {
	return act.New(act.Spec[windowParams]{
		Name: "focus_window", Description: "bring a window to the front", Risk: act.Medium,
		Traits: act.Traits{Named: []string{"name"}, Does: act.Opens, Then: []string{"type_text", "hotkey", "read_screen"}},
		Plan: func(ctx context.Context, caller *act.Caller, p windowParams) (act.Plan, error) {
			return f.planFocus(ctx, caller, p.Name)
		},
	})
}

func (f family) planFocus(ctx context.Context, caller *act.Caller, name string) (act.Plan, error) {
	return f.planFor(ctx, caller, name, windowAction{
		question: replies.Ask("window.ask_focus"),
		reply:    replies.Say("window.focused"),
		do: func(ctx context.Context, d desktop.Desktop, w desktop.Window) error {
			f.session.Mean(w)
			return desktop.Raise(ctx, d, w)
		},
	})
}

func (f family) close() act.Tool {
	return act.New(act.Spec[windowParams]{
		Name: "close_window", Description: "ask a window to close", Risk: act.Medium,
		Traits: act.Traits{Named: []string{"name"}, Does: act.Closes},
		Plan: func(ctx context.Context, caller *act.Caller, p windowParams) (act.Plan, error) {
			return f.planFor(ctx, caller, p.Name, windowAction{
				question: replies.Ask("window.ask_close"),
				reply:    replies.Say("window.closing"),
				final:    true,
				do: func(_ context.Context, d desktop.Desktop, w desktop.Window) error {
					f.session.Mean(desktop.Window{})
					return d.AskToClose(w)
				},
			})
		},
	})
}

type arrangeParams struct {
	Name string `json:"name" max:"200"`
	How  string `json:"how" enum:"minimise,maximise,left,right"`
}

func (f family) arrange() act.Tool {
	return act.New(act.Spec[arrangeParams]{
		Name: "arrange_window", Description: "place a window", Risk: act.Medium,
		Traits: act.Traits{Named: []string{"name"}, Does: act.Closes},
		Plan: func(ctx context.Context, caller *act.Caller, p arrangeParams) (act.Plan, error) {
			return f.planFor(ctx, caller, p.Name, windowAction{
				question: replies.Ask("window.ask_arrange"),
				do: func(ctx context.Context, d desktop.Desktop, w desktop.Window) error {
					f.session.Mean(desktop.Window{})
					layout := desktop.Layout(p.How)
					if layout == desktop.Minimise {
						return d.Arrange(w, layout)
					}
					return errors.Join(desktop.Raise(ctx, d, w), d.Arrange(w, layout))
				},
			})
		},
	})
}
