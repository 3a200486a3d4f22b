package app

import (
	"context"
	"fmt"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"jarvis/act"
	"jarvis/act/clock"
	"jarvis/brain"
	"jarvis/installer/autostart"
	"jarvis/internal/config"
	"jarvis/internal/control"
	"jarvis/internal/event"
	"jarvis/internal/home"
	"jarvis/internal/mixer"
	"jarvis/internal/opener"
	"jarvis/tray"
	"jarvis/webui"
)

// resident is the tray program: a core with the key, the tray and the page.
type resident struct {
	*core
	quit      func()
	page      *webui.Server // nil when it is off
	downloads sync.Map      // a model's name to the context.CancelFunc of its download

	mu                sync.Mutex // guards those below, and orders the changes of settings
	key, dictationKey globalKey
	byShortcut        bool   // GNOME runs `jarvis talk` at the key
	endKeys           func() // ends the desktop's passing them on
	inForce           config.Config
	endWatch          func() // ends the listening for the name
}

// RunResident runs the tray program until it is told to quit. If one runs already, that one shows itself instead.
func RunResident(ctx context.Context, h home.Home) error {
	if err := needDesktop(); err != nil {
		return err
	}
	client, c, err := claim(ctx, h, func(client *control.Client) bool { return client.Resident })
	if err != nil {
		tray.Notify("Jarvis did not start", err.Error()) // started from a menu, there is no terminal to print to
		return err
	}
	if client != nil {
		defer client.Close()
		text, err := client.Do(control.Show)
		fmt.Fprintln(os.Stderr, text)
		return err
	}
	defer c.close()
	ctx, quit := context.WithCancel(ctx)
	defer quit()
	r := &resident{core: c, quit: quit, key: talkKey(), dictationKey: dictationKey(), endWatch: func() {}, endKeys: func() {}}
	c.applied, c.toolkit.commands.embed = r.refresh, c.engines.embedIfFetched
	events, unsubscribe := c.bus.Subscribe()
	defer unsubscribe()
	if err := r.start(); err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, r.greeting())
	tray.Run(ctx, events, tray.Commands{
		Talk: c.brain.Talk, Dictate: c.brain.Dictate, Stop: c.brain.Stop, Quit: quit, Answer: c.brain.Answer,
		Undo: func() { r.do("undo") }, Snooze: func() { r.do("snooze") },
		Page: r.openPage, Audience: r.audience, Choices: r.choices,
		CancelTimer: func(id int64) { r.report(r.toolkit.timers.Remove(ctx, id)) },
		Change:      func(key, value string) { r.report(r.change(key, value)) },
		Settings:    func() { r.report(opener.Edit(ctx, h.Settings())) },
	})
	c.brain.Halt()
	return nil
}

func (r *resident) start() error {
	r.startPage()
	r.background(r.brain.Run)
	r.onClose(r.key.unbind)
	r.onClose(r.dictationKey.unbind)
	r.startHearing()
	r.applySettings()
	if grabsKeys() { // otherwise the key is known only once the desktop has answered
		r.welcome()
	}
	r.background(r.ring)
	r.background(r.watchSettings)
	r.background(r.keepEngines)
	r.background(r.warmModel)
	server, err := control.Serve(r.home, control.Host{Brain: r.brain, Resident: true, Handle: r.handle})
	if err == nil {
		r.onClose(server.Close)
	}
	return err
}

func (r *resident) handle(verb control.Verb) (string, error) {
	switch verb {
	case control.Talk:
		r.brain.Talk()
	case control.Dictate:
		r.brain.Dictate()
	case control.Dictated:
		return r.toolkit.lastDictation()
	case control.Quit:
		r.quit()
	case control.Reload:
		return "", r.refresh()
	case control.Show:
		r.bus.Publish(0, event.Notice{Title: "Jarvis is already running", Text: r.greeting()})
		return "Jarvis is already running. " + r.greeting(), nil
	case control.Page:
		return r.pageAddress()
	case control.Status:
		return vitals()
	case control.Erased:
		r.bus.Publish(0, event.Erased{})
	default:
		return "", fmt.Errorf("the running Jarvis does not know %q; quit it and start it again", verb)
	}
	return "", nil
}

func (r *resident) greeting() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.key.label == "" {
		return "Choose Talk in the tray menu, or run `jarvis talk`, and speak."
	}
	return fmt.Sprintf("Hold %s and speak.", r.key.label)
}

func (r *resident) do(tool string) {
	_, err := r.brain.Submit(brain.Request{Call: &act.Call{Tool: tool}})
	r.report(err)
}

// ring puts the timers before the user. Of the rounds that wait behind a long turn only the newest sounds, if it still rings.
func (r *resident) ring(ctx context.Context) {
	var round atomic.Int64
	var alarm atomic.Bool
	announce := func(text string, wanted func() bool) {
		// The notice stays in any case. An alarm is there to wake someone, so only a call keeps it quiet.
		if busy := mixer.Busy(ctx, os.Getpid()); busy == mixer.InACall || (busy == mixer.DoNotDisturb && !alarm.Load()) {
			return
		}
		_, err := r.brain.Submit(brain.Request{Announce: text, Wanted: wanted})
		r.report(err)
	}
	r.toolkit.timers.Ring(ctx, clock.Bell{
		Sound: func(text string) {
			mine := round.Add(1)
			announce(text, func() bool { return round.Load() == mine })
		},
		Tell: func(text string) {
			r.bus.Publish(0, event.Notice{Title: text})
			announce(text, nil)
		},
		Show: func(timers event.Timers) {
			if !slices.ContainsFunc(timers.Timers, func(t event.Timer) bool { return t.Ringing != "" }) {
				round.Add(1)
			}
			alarm.Store(slices.ContainsFunc(timers.Timers, func(t event.Timer) bool { return t.Ringing != "" && t.Kind == "alarm" }))
			r.bus.Publish(0, timers)
		},
	})
}

func (r *resident) report(err error) {
	if err != nil {
		r.bus.Publish(0, event.Error{Message: act.Sentence(err.Error())})
	}
}

// warmModel has the managed model read its prefix once, ahead of need, and restores that at each press of the key. A
// failure here is met again, and reported, by the first request that needs the model.
func (r *resident) warmModel(ctx context.Context) {
	events, unsubscribe := r.bus.Subscribe()
	context.AfterFunc(ctx, unsubscribe)
	if launch, _, err := r.language.launch(); err == nil {
		if prefix, err := r.brain.Agent.Prefix(ctx, r.settings().Model.Protocol == "native"); err == nil && !launch.HasPrefix(prefix) {
			_ = r.brain.Agent.Warm(ctx)
		}
	}
	for e := range events {
		if _, pressed := e.Body.(event.Listening); pressed {
			_ = r.brain.Agent.Warm(ctx)
		}
	}
}

func (r *resident) refresh() error {
	err := r.reload()
	if r.trouble("settings", err); err == nil {
		r.applySettings()
	}
	return err
}

func (r *resident) applySettings() {
	r.mu.Lock()
	defer r.mu.Unlock()
	s := r.settings()
	if r.bindKeys(s.Keys); !grabsKeys() {
		s.Keys.Approve, s.Keys.Deny = "", ""
	}
	r.applyHearing(r.inForce, s)
	r.inForce = s
	r.bus.Publish(0, event.Settings{Name: s.Assistant.Name, Key: r.key.label, DictateKey: r.dictationKey.label, Wake: s.Listen.Wake,
		ApproveKey: s.Keys.Approve, DenyKey: s.Keys.Deny, Muted: s.Speak.Muted,
		Autostart: autostart.Enabled(), ShowHeard: s.Notices.Heard, Mode: s.Assistant.Mode, Remote: remoteHost(s.Model)})
}

// watchSettings applies the settings and the user's own commands whenever they are saved.
func (r *resident) watchSettings(ctx context.Context) {
	stamp := func() time.Time {
		info, err := os.Stat(r.home.Settings())
		if err != nil {
			return time.Time{}
		}
		return info.ModTime()
	}
	for seen := stamp(); act.Sleep(ctx, 2*time.Second) == nil; {
		r.toolkit.commands.own.Refresh()
		if now := stamp(); !now.IsZero() && !now.Equal(seen) {
			seen = now
			_ = r.refresh() // it has raised the trouble itself
		}
	}
}
