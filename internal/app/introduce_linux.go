package app

import (
	"context"
	"time"

	"jarvis/act/desktop/backend"
	"jarvis/installer/engines"
	"jarvis/installer/entry"
	"jarvis/internal/os/pane"
	"jarvis/internal/os/portal"
)

// introduce gives GNOME a window of Jarvis's when it wants one, before it asks the user about screenshots.
func introduce() {
	if !backend.IsGnomeOnWayland() {
		return
	}
	portal.Asker.ID = entry.ID
	portal.Asker.Appear = func(ctx context.Context) (func(), error) {
		const patience = 30 * time.Second // the user may have to click it
		spec := pane.Spec{Application: entry.ID, Title: "Jarvis", Text: "GNOME will ask once whether Jarvis may take screenshots."}
		window, err := pane.Open(engines.Program(), spec)
		if err != nil {
			return nil, err
		}
		if _, err := window.Await(ctx, patience, func(s pane.State) bool { return s.Focused }); err != nil {
			window.Close()
			return nil, err
		}
		return window.Close, nil
	}
}
