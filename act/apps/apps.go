// Package apps has the tools that start programs and manage their windows.
package apps

import (
	"context"

	"jarvis/act"
	"jarvis/act/desktop"
)

// Apps is what these tools work with.
type Apps struct{ Session *desktop.Session }

// Tools returns the family.
func (a Apps) Tools() []act.Tool {
	launch := func(ctx context.Context, entry app) error { return entry.launch(ctx) }
	return family{session: a.Session, menu: installed, launch: launch}.all()
}

// family is the tools on one desktop, with its menu and the way to start an entry.
type family struct {
	session *desktop.Session
	menu    func() []app
	launch  func(ctx context.Context, entry app) error
}

func (f family) all() []act.Tool {
	return []act.Tool{f.open(), f.list(), f.active(), f.focus(), f.close(), f.arrange(), f.arrangeDesktop()}
}
