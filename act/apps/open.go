package apps

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"jarvis/act"
	"jarvis/act/desktop"
)

var menu struct {
	sync.Mutex
	names []string
	read  time.Time
}

// Names lists what the system's menu has, as it was at most a minute ago.
func Names() []string {
	menu.Lock()
	defer menu.Unlock()
	if time.Since(menu.read) > time.Minute {
		menu.names, menu.read = nil, time.Now()
		for _, app := range installed() {
			menu.names = append(menu.names, app.name)
		}
	}
	return menu.names
}

type openParams struct {
	Name string `json:"app_name" max:"200"`
	New  bool   `json:"new,omitempty"` // even if it has a window that is minimised
}

func (f family) open() act.Tool {
	return act.New(act.Spec[openParams]{
		Name: "open_app", Aliases: []string{"open_application"}, Description: "start a program", Risk: act.Medium,
		Traits: act.Traits{Named: []string{"app_name"}, Subtle: []string{"new"}, Does: act.Opens, Then: []string{"type_text", "hotkey"}},
		Plan: func(ctx context.Context, caller *act.Caller, p openParams) (act.Plan, error) {
			if !p.New && f.isPutAway(p.Name) {
				return f.planFocus(ctx, caller, p.Name)
			}
			entry, sure, err := choosePicked(f.menu(), p.Name, caller.Picked())
			if err != nil {
				return act.Plan{}, err
			}
			question := replies.Ask("program.ask")
			if !sure {
				question = replies.Ask("program.offer").Text("name", p.Name)
			}
			return act.Plan{
				Ask:     question.Text("program", entry.name),
				Confirm: !sure,
				Run:     func(ctx context.Context) (act.Result, error) { return f.start(ctx, entry) },
			}, nil
		},
	})
}

// isPutAway reports whether a program has windows, and all are minimised.
func (f family) isPutAway(name string) bool {
	d, err := f.session.Desktop()
	if err != nil {
		return false
	}
	all, _ := d.Windows() // with no list, none is known
	if !slices.ContainsFunc(all, func(w desktop.Window) bool { return w.Minimised }) {
		return false
	}
	for i := range all {
		all[i].Title = "" // a page about Steam is not Steam
	}
	found := windowsNamed(all, name, f.menu)
	return len(found) > 0 && !slices.ContainsFunc(found, func(w desktop.Window) bool { return !w.Minimised })
}

func (f family) start(ctx context.Context, entry app) (act.Result, error) {
	err := f.session.LaunchProgram(func() error { return f.launch(ctx, entry) }, entry.owns)
	if err != nil {
		return act.Result{}, replies.Say("program.failed").Text("program", entry.name).Because(err).Err()
	}
	return act.Result{Reply: replies.Say("program.opening").Text("program", entry.name)}, nil
}

// owns goes by the window's program, since any window's title can say anything.
func (a app) owns(w desktop.Window) bool {
	if w.IsTerminal() && (slices.Contains(a.roles, roles["terminal"]) || slices.ContainsFunc(a.aliases, isTerminal) || isTerminal(a.name)) {
		return true
	}
	program := squash(w.Name())
	startsAlike := func(alias string) bool { // "google-chrome-stable" starts "google-chrome"
		return len(program) > 3 && strings.HasPrefix(squash(alias), program)
	}
	return w.Program != "" && (a.fit(program) >= byWords || slices.ContainsFunc(a.aliases, startsAlike))
}

func isTerminal(name string) bool { return desktop.Window{Program: name}.IsTerminal() }
