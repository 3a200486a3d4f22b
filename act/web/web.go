// Package web has the tools that search, read pages and get the weather.
package web

import (
	"context"

	"jarvis/act"
	"jarvis/internal/base/config"
)

// Web is what these tools work with. The gate runs one tool at a time, so it needs no lock.
type Web struct {
	Settings  func() config.Web
	Open      func(ctx context.Context, target string) error
	KeepPlace func(place string) error // as the user's own; may be nil

	links []string // the latest that a search returned
}

// Tools returns the family.
func (w *Web) Tools() []act.Tool { return []act.Tool{w.search(), w.open(), w.fetch(), w.weather()} }
