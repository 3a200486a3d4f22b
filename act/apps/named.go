package apps

import (
	"context"
	"slices"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/internal/base/lang"
)

// namesOfTheTarget stand for the window that input would go to. They are squashed.
var namesOfTheTarget = []string{
	"this", "it", "thiswindow", "thewindow", "window", "active", "current", "activewindow", "currentwindow",
	"iswindow", "isswindow", "yewindow", "yehwindow",
}

// namesOfThePrevious stand for the window that lies next behind it.
var namesOfThePrevious = []string{"previous", "previouswindow", "lastwindow", "otherwindow"}

// windowAction is something to do with a window.
type windowAction struct {
	question *lang.Message // which gets the window's name
	reply    *lang.Message // likewise; without one it is act.Done
	final    bool          // too much so to be done on a guess
	do       func(ctx context.Context, d desktop.Desktop, w desktop.Window) error
}

// planFor plans an action for the frontmost window that a name means. Where that would be a guess, it lists them instead.
func (f family) planFor(ctx context.Context, caller *act.Caller, name string, action windowAction) (act.Plan, error) {
	d, found, err := f.windowsMeant(ctx, name)
	if err != nil {
		return act.Plan{}, err
	}
	if len(found) == 0 && !action.final { // "chrome" is Chromium, if it only has to come to the front
		all, _ := d.Windows()
		found, _ = best(all, name, func(w desktop.Window) app { return app{name: w.Program} })
	}
	if pick := caller.Picked(); pick != 0 {
		found = slices.DeleteFunc(found, func(w desktop.Window) bool { return int64(w.ID) != pick })
	}
	if len(found) == 0 || found[0].ID == 0 {
		return act.Plan{}, replies.Say("window.missing").Text("name", name).Err()
	}
	w := found[0]
	ofAnotherProgram := func(other desktop.Window) bool { return other.Program != w.Program }
	if len(found) > 1 && (action.final || slices.ContainsFunc(found, ofAnotherProgram)) {
		return act.Plan{}, whichWindow(name, found)
	}
	reply := act.Done
	if action.reply != nil {
		reply = action.reply.With("window", w.Called())
	}
	return act.Plan{
		Ask:    action.question.With("window", w.Called()),
		Detail: w.Title,
		Run:    func(ctx context.Context) (act.Result, error) { return act.Result{Reply: reply}, action.do(ctx, d, w) },
	}, nil
}

func whichWindow(name string, found []desktop.Window) error {
	var lines []lang.Phrase
	var choices []act.Choice
	for _, w := range found {
		choices = append(choices, act.Choice{Name: line(w), Pick: int64(w.ID)})
		lines = append(lines, lang.Join("", lang.Text("“"), line(w), lang.Text("”")))
	}
	return act.Quoting(act.Which(replies.Ask("window.several").Text("name", name).With("windows", lang.Some(lines, 5)), choices))
}

func (f family) windowsMeant(ctx context.Context, name string) (desktop.Desktop, []desktop.Window, error) {
	d, target, err := f.session.Target(ctx)
	if err != nil {
		return nil, nil, err
	}
	if slices.Contains(namesOfTheTarget, squash(name)) {
		return d, []desktop.Window{target}, nil
	}
	all, err := d.Windows()
	if err != nil {
		return nil, nil, err
	}
	if slices.Contains(namesOfThePrevious, squash(name)) {
		all = slices.DeleteFunc(all, func(w desktop.Window) bool { return w.ID == 0 || w.ID == target.ID })
		return d, all[:min(1, len(all))], nil
	}
	return d, windowsNamed(all, name, f.menu), nil
}

// windowsNamed tries the programs' own names, then their names in the menu, and only then the titles: "Steam" must not
// mean a browser that shows a page about Steam.
func windowsNamed(all []desktop.Window, name string, menu func() []app) []desktop.Window {
	matching := func(said string, least fit, describe func(desktop.Window) app) []desktop.Window {
		found, fit := best(all, said, describe)
		if fit < least {
			return nil
		}
		return found
	}
	program := func(w desktop.Window) app { return app{name: w.Program} }
	title := func(w desktop.Window) app { return app{name: w.Title} }
	if found := matching(name, misheard, program); found != nil {
		return found
	}
	entries := menu()
	if found := windowsOfRole(all, roles[squash(name)], entries); len(found) > 0 {
		return found
	}
	entry, sure, err := choose(entries, name)
	if err != nil || !sure {
		return matching(name, byWords, title)
	}
	for _, alias := range append(entry.aliases, entry.name) {
		if found := matching(alias, exact, program); found != nil {
			return found
		}
	}
	// A Store app runs inside a host program, and only its title tells which it is.
	return matching(entry.name, exact, title)
}

// windowsOfRole gives those of the frontmost program that is a browser, a terminal or the like.
func windowsOfRole(all []desktop.Window, role string, menu []app) []desktop.Window {
	i := slices.IndexFunc(all, func(w desktop.Window) bool {
		isOne := func(a app) bool { return slices.Contains(a.roles, role) && a.owns(w) }
		return (role == roles["terminal"] && w.IsTerminal()) || (role == roles["browser"] && w.IsBrowser()) || slices.ContainsFunc(menu, isOne)
	})
	if i < 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(all), func(w desktop.Window) bool { return w.Program != all[i].Program })
}

// IsInFront reports whether a name means the program of the window in front. Its title does not count, which any page can set.
func IsInFront(session *desktop.Session, name string) bool {
	d, err := session.Desktop()
	if err != nil {
		return false
	}
	w := d.Focused()
	w.Title = ""
	found, _ := best([]desktop.Window{w}, name, func(w desktop.Window) app { return app{name: w.Program} })
	return w.ID != 0 && (len(found) > 0 || len(windowsNamed([]desktop.Window{w}, name, installed)) > 0)
}
