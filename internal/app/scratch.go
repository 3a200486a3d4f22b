package app

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"jarvis/act"
	"jarvis/act/paths"
	"jarvis/brain/agent"
	"jarvis/brain/eval"
	"jarvis/brain/mcp"
	"jarvis/installer/models"
	"jarvis/internal/base/config"
	"jarvis/internal/base/home"
	"jarvis/internal/base/store"
)

// Scratch is the user's model with data and a home folder of its own, for trying the model without acting for real.
type Scratch struct {
	toolkit
	dir     string
	servers *mcp.Servers
}

// OpenScratch leaves the user's own data alone, and works beside a running Jarvis.
func OpenScratch(ctx context.Context, h home.Home, cache models.Cache, settings config.Config) (*Scratch, error) {
	dir, err := os.MkdirTemp("", "jarvis-scratch-")
	if err != nil {
		return nil, err
	}
	data, err := store.Open(ctx, filepath.Join(dir, "scratch.db"))
	if err != nil {
		return nil, err
	}
	current := func() config.Config { return settings }
	k := newToolkit(home.Home{SettingsDir: h.SettingsDir, DataDir: dir}, newLanguage(NewEngines(ctx, h, cache, current), h.Prefixes()), data, nil, func(err error) {
		if err != nil {
			fmt.Fprintln(os.Stderr, err)
		}
	})
	s := &Scratch{k, dir, newServers(current, func(string, error) {})}
	s.policy = func() paths.Policy { return paths.Policy{Home: filepath.Join(dir, "home")} }
	return s, nil
}

// Close ends the model and deletes the data.
func (s *Scratch) Close() {
	s.servers.Close()
	s.language.server.Close()
	s.store.Close()
	os.RemoveAll(s.dir)
}

// Tools lists all the tools, those of MCP servers too.
func (s *Scratch) Tools(ctx context.Context) []act.Tool { return s.gate(s.servers).Tools(ctx) }

// Agent returns the agent, for its first steps.
func (s *Scratch) Agent() *agent.Agent { return s.agent(s.gate(s.servers)) }

// Bench returns what the evaluation runs on.
func (s *Scratch) Bench() eval.Bench {
	return eval.Bench{Tools: s.tools(), Home: s.policy().Home, Store: s.store, NewAgent: s.agent}
}
