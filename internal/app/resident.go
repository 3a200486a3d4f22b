package app

import (
	"context"
	"fmt"
	"os"
	"sync"
	"time"

	"jarvis/act/screen"
	"jarvis/brain"
	"jarvis/brain/llm"
	"jarvis/installer/autostart"
	"jarvis/installer/preferences"
	"jarvis/installer/supply"
	"jarvis/internal/ability"
	"jarvis/internal/base/config"
	"jarvis/internal/base/event"
	"jarvis/internal/base/home"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/lazy"
	"jarvis/internal/control"
	"jarvis/listen/ears"
	"jarvis/listen/hotkey"
	"jarvis/tray"
	"jarvis/webui"
)

// resident is the tray program: a core with the keys, the name, the tray and the page.
type resident struct {
	*Core
	home     home.Home
	quit     func()
	keys     *hotkey.Keys
	vigil    *ears.Vigil
	panel    *preferences.Panel
	page     *webui.Page
	applying sync.Mutex // orders the changes of settings
}

// RunResident runs the tray program until it is told to quit. If one runs already, that one shows itself instead.
func RunResident(ctx context.Context, h home.Home) error {
	if err := tray.NeedDesktop(); err != nil {
		return err
	}
	release, err := control.ClaimOrShow(ctx, h)
	if err != nil {
		return tray.DidNotStart(err)
	}
	if release == nil {
		return nil
	}
	defer release()
	c, err := openUsers(ctx, h)
	if err != nil {
		return tray.DidNotStart(err)
	}
	defer c.Close()
	ctx, quit := context.WithCancel(ctx)
	defer quit()
	events, unsubscribe := c.bus.Subscribe()
	defer unsubscribe()
	r := newResident(c, h, quit)
	if err := r.start(); err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, r.keys.Greeting())
	tray.Run(ctx, events, r.trayCommands())
	c.Brain.Halt()
	return nil
}

func newResident(c *Core, h home.Home, quit func()) *resident {
	r := &resident{Core: c, home: h, quit: quit}
	r.kit.Commands.Embed = r.Engines.MiniLM.EmbedIfFetched // it is being fetched, and no command waits for that
	r.kit.VoiceControl = voiceControl{c}
	r.panel = r.newPanel()
	r.vigil = r.Ears.Stay(r.bus, r.Brain.Named, r.troubles.Of("name"))
	r.keys = hotkey.NewKeys(hotkey.Options{
		Presses: r.Brain, Shortcuts: r.panel.Shortcuts, Trouble: r.troubles.Set,
		Answered: func() {
			r.applySettings()
			r.welcome()
		},
	})
	r.page = r.newPage()
	r.settings.Reloaded = func(err error) {
		r.troubles.Set("settings", err)
		if err == nil {
			r.applySettings()
		}
	}
	return r
}

func (r *resident) start() error {
	r.Brain.FollowUndoable()
	r.troubles.Set("page", r.page.Start())
	r.OnClose(r.page.Close)
	r.troubles.Repeat() // the views have missed those of the core's start
	r.Brain.Gate.ShowUndoable(r.life)
	r.Go(r.Brain.Run)
	r.OnClose(r.keys.Close)
	r.Go(func(ctx context.Context) { r.vigil.Run(ctx, r.home.Lowered()) })
	r.applySettings()
	if hotkey.CanGrab() { // otherwise the key is known only once the desktop has answered
		r.welcome()
	}
	r.Go(func(ctx context.Context) { ring(ctx, r.Brain, r.kit.timers) })
	r.kit.Notify = func(title string, text lang.Phrase) {
		r.bus.Publish(0, event.Notice{Title: title, Text: text.In(r.Engines.speaks())})
	}
	r.Go(func(ctx context.Context) { ability.Serve(ctx, &r.kit.Kit) })
	r.Go(func(ctx context.Context) {
		r.kit.Commands.Own.RunOnSchedule(ctx, func(phrase string) {
			r.troubles.Report(r.submit(brain.Request{Text: phrase, Approve: brain.AlwaysNo}))
		})
	})
	r.Go(r.settings.Watch)
	r.Go(func(ctx context.Context) { config.WatchFile(ctx, r.home.Commands(), r.kit.Commands.Own.Refresh) })
	r.Follow(r.bus, r.panel.KeepTrying)
	r.Follow(r.bus, r.keeper().Follow)
	r.Follow(r.bus, screen.Caption{
		Canvas: r.kit.canvas(r.bus), Level: r.Ears.Level, IsWanted: func() bool { return r.settings.Get().Notices.Caption },
	}.Follow)
	r.Follow(r.bus, r.kit.canvas(r.bus).ShowWords)
	r.Follow(r.bus, func(ctx context.Context, events <-chan event.Event) {
		r.Engines.Model.KeepWarm(ctx, r.Brain.Agent, events)
	})
	server, err := control.Serve(r.home, control.Host{Brain: r.Brain, Bus: r.bus, Resident: true, Verbs: r.verbs()})
	if err == nil {
		r.OnClose(server.Close)
	}
	return err
}

func (r *resident) applySettings() {
	r.applying.Lock()
	defer r.applying.Unlock()
	s := r.settings.Get()
	keys := r.keys.Apply(s.Keys)
	r.Mouth.Apply(s.Speak)
	r.vigil.Apply(s)
	r.bus.Publish(0, event.Settings{
		Name: s.Assistant.Name, Mode: s.Assistant.Mode, Wake: s.Listen.Wake, Muted: s.Speak.Muted, ShowHeard: s.Notices.Heard,
		Key: keys.Talk, DictateKey: keys.Dictate, ApproveKey: keys.Approve, DenyKey: keys.Deny,
		Autostart: autostart.Enabled(), Remote: llm.RemoteHost(s.Model),
	})
}

func (r *resident) welcome() {
	if r.home.Reach("welcomed") {
		r.bus.Publish(0, tray.Welcome(r.settings.Get().Assistant.Name, r.keys.Greeting()))
	}
}

func (r *resident) warm(ctx context.Context) {
	err := r.Engines.Warm(ctx)
	if ctx.Err() == nil {
		r.troubles.Set("models", supply.Lacking(err))
		r.panel.OfferParakeet()
	}
}

func (r *resident) keeper() lazy.Keeper {
	return lazy.Keeper{
		Warm:    r.warm,
		Prepare: func() { r.Engines.Hearing.Vocabulary() }, // which reads the system's menu
		Tidy:    r.Engines.Hearing.Tidy,
		Rest:    r.Engines.rest,
		Unused:  func() time.Duration { return r.settings.Get().Model.UnloadAfter() },
	}
}
