package app

import (
	"context"
	"fmt"
	"os"
	"sync"

	"jarvis/act"
	"jarvis/brain"
	"jarvis/internal/base/config"
	"jarvis/internal/base/event"
	"jarvis/internal/base/home"
	"jarvis/internal/control"
	"jarvis/internal/os/opener"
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
		Accept:      func(model string) { r.report(r.change(modelKey, model)) },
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
	r.background(func(ctx context.Context) { ring(ctx, r.brain, r.toolkit.timers) })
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
		return r.toolkit.dictated.Text()
	case control.RetryDictation:
		return r.toolkit.dictated.Retry(r.engines.life)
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

func (r *resident) report(err error) {
	if err != nil {
		r.bus.Publish(0, event.Error{Message: act.Sentence(err.Error())})
	}
}
