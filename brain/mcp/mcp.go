// Package mcp adds the tools of Model Context Protocol servers, behind the gate.
package mcp

import (
	"context"
	"maps"
	"slices"
	"sync"

	"jarvis/act"
	"jarvis/internal/base/config"
)

// Servers connects to the servers in the settings when their tools are first wanted.
type Servers struct {
	Settings func() map[string]config.MCP
	Report   func(server string, err error) // told when a server fails, and with nil when it works

	mu    sync.Mutex
	links map[string]*link
}

// Tools returns the tools of the servers that work.
func (s *Servers) Tools(ctx context.Context) (tools []act.Tool) {
	for _, l := range s.refresh() {
		tools = append(tools, l.await(ctx)...)
	}
	return tools
}

// refresh gives a link for each server in the settings, by name, and ends the others.
func (s *Servers) refresh() (current []*link) {
	s.mu.Lock()
	defer s.mu.Unlock()
	settings := s.Settings()
	links := map[string]*link{}
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		l := s.links[name]
		if l == nil || l.isStale(settings[name]) {
			l = newLink(name, settings[name])
			go l.serve(s.Report)
		}
		links[name] = l
		current = append(current, l)
	}
	for name, old := range s.links {
		if links[name] != old {
			old.end()
		}
	}
	s.links = links
	return current
}

// Close ends every connection, and the servers that were started.
func (s *Servers) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, l := range s.links {
		l.end()
	}
}
