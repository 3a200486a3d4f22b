// Package apps has the tools that start programs and manage their windows.
package apps

import (
	"context"
	"fmt"
	"sync"
	"time"

	"jarvis/act"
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
}

func (a Apps) open() act.Tool {
	return act.New(act.Spec[openParams]{
		Name: "open_app", Aliases: []string{"open_application"}, Description: "start a program", Risk: act.Medium,
		Traits: act.Traits{Does: act.Opens, Then: []string{"type_text", "hotkey"}},
		Plan: func(_ context.Context, _ *act.Caller, p openParams) (act.Plan, error) {
			app, sure, err := choose(installed(), p.Name)
			if err != nil {
				return act.Plan{}, err
			}
			plan := act.Plan{Summary: fmt.Sprintf("Open %s?", app.name), Run: func(ctx context.Context) (act.Result, error) {
				if err := a.Session.Launch(func() error { return app.launch(ctx) }); err != nil {
					return act.Result{}, fmt.Errorf("%s did not start: %w", app.name, err)
				}
				return act.Result{Text: "Opening " + app.name + "."}, nil
			}}
			if !sure {
				plan.Confirm, plan.Summary = true, fmt.Sprintf("I found no %s. Open %s instead?", p.Name, app.name)
			}
			return plan, nil
		},
	})
}
