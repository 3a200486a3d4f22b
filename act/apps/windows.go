package apps

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"jarvis/act"
	"jarvis/act/desktop"
)

// Apps is what these tools work with.
type Apps struct{ Session *desktop.Session }

// Tools returns the family.
func (a Apps) Tools() []act.Tool {
	return []act.Tool{a.open(), a.list(), a.active(), a.focus(), a.close(), a.arrange()}
}

func line(w desktop.Window) string { return w.Name() + ": " + act.Shorten(w.Title, 80) }

func (a Apps) list() act.Tool {
	return act.New(act.Spec[act.None]{
		Name: "list_running_apps", Description: "the open windows",
		Traits: act.Traits{Reads: true, Then: []string{"focus_window", "close_window"}},
		Run: func(context.Context, act.None) (act.Result, error) {
			d, err := a.Session.Desktop()
			if err != nil {
				return act.Result{}, err
			}
			windows, err := d.Windows()
			if windows = slices.DeleteFunc(windows, func(w desktop.Window) bool { return w.ID == 0 }); len(windows) == 0 {
				return act.Result{Text: "No windows are open."}, err
			}
			var lines, names []string
			for _, w := range windows {
				if lines = append(lines, line(w)); !slices.Contains(names, w.Name()) {
					names = append(names, w.Name())
				}
			}
			return act.Result{Text: strings.Join(lines, "\n"), Say: "You have " + act.Some(names, 8) + " open.", Outside: true}, nil
		},
	})
}

func (a Apps) active() act.Tool {
	return act.New(act.Spec[act.None]{
		Name: "get_active_window", Description: "the focused window",
		Traits: act.Traits{Reads: true},
		Run: func(ctx context.Context, _ act.None) (act.Result, error) {
			d, err := a.Session.Settled(ctx)
			if err != nil {
				return act.Result{}, err
			}
			w := d.Focused()
			if w.ID == 0 {
				return act.Result{Text: "No window has the focus."}, nil
			}
			return act.Result{Text: line(w) + " (" + desktop.Describe(w.Bounds) + ")", Say: act.Sentence(line(w)), Outside: true}, nil
		},
	})
}

type windowParams struct {
	Name string `json:"name" max:"200"`
}

// act finds the windows that a name means, frontmost first, and plans something for the first. If that is too final to
// be done on a guess, several windows are listed instead.
func (a Apps) act(ctx context.Context, name, verb string, final bool, do func(context.Context, desktop.Desktop, desktop.Window) (string, error)) (act.Plan, error) {
	d, target, err := a.Session.Target(ctx)
	if err != nil {
		return act.Plan{}, err
	}
	found := []desktop.Window{target}
	if !slices.Contains([]string{"this", "it", "thiswindow", "thewindow", "window", "active", "current", "activewindow", "currentwindow"}, squash(name)) {
		all, err := d.Windows()
		if err != nil {
			return act.Plan{}, err
		}
		found = windowsNamed(all, name, installed)
	}
	if len(found) == 0 || found[0].ID == 0 {
		return act.Plan{}, fmt.Errorf("no open window is called %s", name)
	}
	w := found[0]
	if len(found) > 1 && (final || slices.ContainsFunc(found, func(other desktop.Window) bool { return other.Program != w.Program })) {
		var lines []string
		for _, other := range found {
			lines = append(lines, "“"+line(other)+"”")
		}
		return act.Plan{}, act.Quoting(fmt.Errorf("several windows match %s: %s. Which one?", name, act.Some(lines, 5)))
	}
	return act.Plan{Summary: fmt.Sprintf("%s %s?", verb, w.Name()), Detail: w.Title, Run: func(ctx context.Context) (act.Result, error) {
		text, err := do(ctx, d, w)
		return act.Result{Text: text}, err
	}}, nil
}

// windowsNamed tries the programs' own names, then their names in the menu, and only then the titles: "Steam" must not
// mean a browser that shows a page about Steam.
func windowsNamed(all []desktop.Window, name string, menu func() []app) []desktop.Window {
	matching := func(said string, least fit, describe func(desktop.Window) app) []desktop.Window {
		if found, fit := best(all, said, describe); fit >= least {
			return found
		}
		return nil
	}
	program := func(w desktop.Window) app { return app{name: w.Program} }
	if found := matching(name, misheard, program); found != nil {
		return found
	}
	entry, sure, err := choose(menu(), name)
	if err != nil || !sure {
		return matching(name, byWords, func(w desktop.Window) app { return app{name: w.Title} })
	}
	for _, alias := range append(entry.aliases, entry.name) {
		if found := matching(alias, exact, program); found != nil {
			return found
		}
	}
	// A Store app runs inside a host program, and only its title tells which it is.
	return matching(entry.name, exact, func(w desktop.Window) app { return app{name: w.Title} })
}

func (a Apps) focus() act.Tool {
	return act.New(act.Spec[windowParams]{
		Name: "focus_window", Description: "bring a window to the front", Risk: act.Medium,
		Traits: act.Traits{Does: act.Opens, Then: []string{"type_text", "hotkey", "read_screen"}},
		Plan: func(ctx context.Context, _ *act.Caller, p windowParams) (act.Plan, error) {
			return a.act(ctx, p.Name, "Switch to", false, func(ctx context.Context, d desktop.Desktop, w desktop.Window) (string, error) {
				a.Session.Mean(w)
				return "Switched to " + w.Name() + ".", desktop.Raise(ctx, d, w)
			})
		},
	})
}

func (a Apps) close() act.Tool {
	return act.New(act.Spec[windowParams]{
		Name: "close_window", Description: "ask a window to close", Risk: act.Medium,
		Traits: act.Traits{Does: act.Closes},
		Plan: func(ctx context.Context, _ *act.Caller, p windowParams) (act.Plan, error) {
			return a.act(ctx, p.Name, "Close", true, func(_ context.Context, d desktop.Desktop, w desktop.Window) (string, error) {
				a.Session.Mean(desktop.Window{})
				return "Asked " + w.Name() + " to close.", d.AskToClose(w)
			})
		},
	})
}

type arrangeParams struct {
	Name string `json:"name" max:"200"`
	How  string `json:"how" enum:"minimise,maximise,left,right"`
}

func (a Apps) arrange() act.Tool {
	return act.New(act.Spec[arrangeParams]{
		Name: "arrange_window", Description: "place a window", Risk: act.Medium,
		Traits: act.Traits{Does: act.Closes},
		Plan: func(ctx context.Context, _ *act.Caller, p arrangeParams) (act.Plan, error) {
			return a.act(ctx, p.Name, "Rearrange", false, func(ctx context.Context, d desktop.Desktop, w desktop.Window) (_ string, err error) {
				layout := desktop.Layout(p.How)
				if a.Session.Mean(desktop.Window{}); layout != desktop.Minimise {
					err = desktop.Raise(ctx, d, w)
				}
				return "Done.", errors.Join(err, d.Arrange(w, layout))
			})
		},
	})
}
