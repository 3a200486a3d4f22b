package app

import (
	"context"
	"fmt"
	"slices"

	"jarvis/act"
	"jarvis/act/apps"
	"jarvis/act/clock"
	"jarvis/act/desktop"
	"jarvis/act/desktop/backend"
	"jarvis/act/paths"
	"jarvis/act/system"
	"jarvis/brain/agent"
	"jarvis/brain/dictation"
	"jarvis/brain/mcp"
	"jarvis/brain/memory"
	"jarvis/brain/persona"
	"jarvis/brain/reflex"
	"jarvis/installer/engines"
	"jarvis/internal/ability"
	_ "jarvis/internal/ability/builtin" // registers the abilities
	"jarvis/internal/base/config"
	"jarvis/internal/base/home"
	"jarvis/internal/base/store"
	"jarvis/internal/os/opener"
)

// Toolkit is the tools' kit, with what decides which of them to call.
type Toolkit struct {
	ability.Kit
	Commands *reflex.Current
	Servers  *mcp.Servers

	engines  *Engines
	timers   *clock.Timers
	dictated *dictation.Last
}

// NewToolkit keeps the tools' data in h and data.
func NewToolkit(h home.Home, e *Engines, data *store.Store, trouble Troubles) *Toolkit {
	introduce()
	session := desktop.NewSession(backend.Open)
	k := &Toolkit{engines: e, timers: clock.NewTimers(data), dictated: &dictation.Last{}}
	k.Kit = ability.Kit{
		Home: h, Settings: e.Settings, Store: data, Session: session,
		See: e.Model.See, Ask: e.Model.Follow, Embed: e.MiniLM.Embed, Timers: k.timers, Dictation: k.dictated,
		Policy: func() paths.Policy {
			return paths.Users(h, e.Settings().Files.Folders, engines.Program(), e.Supply.Cache.Dir)
		},
		Keep: func(ctx context.Context, text string) error { return system.Keep(ctx, data, text) },
		Open: func(ctx context.Context, target string) error {
			return session.Launch(func() error { return opener.Open(ctx, target) })
		},
	}
	own := reflex.Checked(h.Commands(), k.Tools, e.Settings, func(err error) { trouble("commands", err) })
	own.IsInFront = func(program string) bool { return apps.IsInFront(session, program) }
	k.Phrases = own.PhrasesHere
	k.Commands = &reflex.Current{Settings: e.Settings, Embed: e.MiniLM.Embed, Own: own, Holds: k.Holds}
	k.Servers = &mcp.Servers{
		Settings: func() map[string]config.MCP { return e.Settings().MCP },
		Report: func(server string, err error) {
			if err != nil {
				err = fmt.Errorf("the MCP server %s cannot be used: %w", server, err)
			}
			trouble("mcp "+server, err)
		},
	}
	return k
}

// Tools makes Jarvis's own tools.
func (k *Toolkit) Tools() []act.Tool {
	launch := func(ctx context.Context, arguments []string) error {
		return reflex.LaunchIn(ctx, k.Policy().Home, arguments)
	}
	return ability.Tools(&k.Kit, reflex.Tools(k.Commands.Reflex, launch)...)
}

// Gate returns a gate to those, and to the tools of the MCP servers.
func (k *Toolkit) Gate() *act.Gate {
	gate := act.NewGate(k.Tools()...)
	gate.Journal = k.Store
	gate.Halted = k.Session.Halted
	gate.Extra = k.Servers.Tools
	gate.Lacks = backend.Lacks
	return gate
}

// Agent returns an agent that calls the tools of a gate.
func (k *Toolkit) Agent(gate *act.Gate) *agent.Agent {
	isWithheld := func(tool act.Tool) bool { return tool.UserOnly || backend.Lacks(tool.Name) != nil }
	return &agent.Agent{
		Model: k.engines.Model.Endpoint, Embed: k.Embed, Store: k.Store, Settings: k.agentSettings,
		Facts: k.facts().Fitting, IsSmall: k.engines.Model.IsSmall,
		Tools: func(ctx context.Context) []act.Tool { return slices.DeleteFunc(gate.Tools(ctx), isWithheld) },
	}
}

func (k *Toolkit) facts() memory.Memory { return memory.Memory{Store: k.Store, Embed: k.Embed} }

func (k *Toolkit) agentSettings() (agent.Settings, error) {
	s := k.Settings()
	character, err := persona.Chosen(k.Home.SettingsDir, s.Assistant)
	settings := agent.Settings{Character: character, UserName: s.Assistant.UserName, MaxSteps: s.Model.MaxSteps, Think: s.Model.Think}
	settings.NoPage = !s.Page.Enabled
	if d, err := k.Session.Desktop(); err == nil {
		size := desktop.Bounds(d).Size()
		settings.Screen = fmt.Sprintf("%dx%d", size.X, size.Y)
		settings.Program = d.Focused().Program
	}
	return settings, err
}
