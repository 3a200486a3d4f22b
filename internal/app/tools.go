package app

import (
	"context"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"

	"jarvis/act"
	"jarvis/act/clock"
	"jarvis/act/code"
	"jarvis/act/desktop"
	"jarvis/act/paths"
	"jarvis/act/system"
	"jarvis/brain/dictation"
	"jarvis/brain/mcp"
	"jarvis/brain/reflex"
	"jarvis/installer/engines"
	"jarvis/internal/ability"
	_ "jarvis/internal/ability/builtin"
	"jarvis/internal/base/config"
	"jarvis/internal/base/home"
	"jarvis/internal/base/store"
	"jarvis/internal/os/opener"
)

// toolkit is what the tools work with. Making the tools touches none of it.
type toolkit struct {
	home     home.Home
	language *language
	settings func() config.Config
	reload   func() error // applies the settings after a tool has changed them
	policy   func() paths.Policy
	store    *store.Store
	session  *desktop.Session
	timers   *clock.Timers
	commands *commands
	dictated *dictation.Last
}

func newToolkit(h home.Home, l *language, s *store.Store, reload func() error, badCommands func(error)) toolkit {
	k := toolkit{h, l, l.engines.settings, reload, nil, s, desktop.NewSession(openDesktop), clock.NewTimers(s), nil, &dictation.Last{}}
	k.policy = k.usersPolicy
	k.commands = k.newCommands(badCommands)
	return k
}

func newServers(settings func() config.Config, report func(server string, err error)) *mcp.Servers {
	return &mcp.Servers{Settings: func() map[string]config.MCP { return settings().MCP }, Report: report}
}

func (k toolkit) tools() []act.Tool {
	open := func(ctx context.Context, target string) error {
		return k.session.Launch(func() error { return opener.Open(ctx, target) })
	}
	keep := func(ctx context.Context, text string) error { return system.Keep(ctx, k.store, text) }
	kit := &ability.Kit{
		Home: k.home, Settings: k.settings, Reload: k.reload, Policy: k.policy, Store: k.store, Session: k.session,
		Open: open, Keep: keep, See: k.language.see, Embed: k.language.engines.Embed, Timers: k.timers, Dictation: k.dictated,
	}
	return append(ability.Tools(kit), reflex.Tools(k.Reflex, k.launch)...)
}

func (k toolkit) code() *code.Code {
	return &code.Code{Dir: k.home.Python(), Settings: func() config.Code { return k.settings().Code }, Policy: k.policy}
}

func (k toolkit) gate(servers *mcp.Servers) *act.Gate {
	gate := act.NewGate(k.tools()...)
	gate.Journal, gate.Halted, gate.Extra, gate.Lacks = k.store, k.halted, servers.Tools, lacks
	return gate
}

func (k toolkit) usersPolicy() paths.Policy {
	dirs := xdg.UserDirs
	program := engines.Program()
	own := []string{k.home.Settings(), k.home.Commands(), k.home.Database(), k.home.Database() + "-wal", k.home.Log(), k.home.RunDir(), k.home.Python(),
		k.language.engines.cache.Dir, program, program + ".bin", filepath.Join(filepath.Dir(program), "engines")}
	for _, dir := range []string{k.home.SettingsDir, k.home.DataDir} {
		if !paths.Holds(dir, xdg.Home) { // JARVIS_HOME may be the home folder itself
			own = append(own, dir)
		}
	}
	return paths.Policy{
		Home: xdg.Home, Folders: k.settings().Files.Folders, Own: own, Programs: filepath.SplitList(os.Getenv("PATH")),
		StartUp: []string{filepath.Join(xdg.ConfigHome, "autostart"), filepath.Join(xdg.ConfigHome, "systemd")},
		Named: map[string]string{
			"home": xdg.Home, "desktop": dirs.Desktop, "documents": dirs.Documents, "downloads": dirs.Download,
			"music": dirs.Music, "pictures": dirs.Pictures, "photos": dirs.Pictures, "videos": dirs.Videos,
		},
	}
}
