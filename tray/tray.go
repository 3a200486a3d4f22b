// Package tray is the icon, its menu and the notices: a view of the events that sends commands back.
package tray

import (
	"context"
	"strings"
	"sync/atomic"

	"fyne.io/systray"

	"jarvis/internal/event"
)

// Commands are what the menu does.
type Commands struct {
	Talk, Stop, Undo, Snooze, Settings, Quit func()
	Answer                                   func(approval int64, yes bool)
	Modes                                    []string
	Mode                                     func(mode string)
	Mute                                     func(muted bool)
}

// Run shows the icon until ctx ends. It must be called on the main goroutine. Where there can be no tray, it only waits.
func Run(ctx context.Context, events <-chan event.Event, commands Commands) {
	if !canStart() {
		<-ctx.Done()
		return
	}
	systray.Run(func() {
		m := newMenu(commands)
		go func() {
			defer systray.Quit()
			m.follow(ctx, events, commands)
		}()
	}, nil)
}

// menu is built once and then changed in place, since panels flicker when a menu is made anew.
type menu struct {
	status, mute *systray.MenuItem
	answers      []*systray.MenuItem
	question     atomic.Int64 // the approval that the menu shows
	modes        map[string]*systray.MenuItem
	remote       *systray.MenuItem
	shown        appearance
}

type appearance struct {
	look         look
	status       string
	muted        bool
	question     int64
	mode, remote string
	micOpen      bool
}

func newMenu(commands Commands) *menu {
	item := func(item *systray.MenuItem, do func()) *systray.MenuItem {
		go func() {
			for range item.ClickedCh {
				do()
			}
		}()
		return item
	}
	systray.SetTitle("Jarvis")
	m := &menu{status: systray.AddMenuItem("", "")}
	m.status.Disable()
	m.remote, m.modes = systray.AddMenuItem("", ""), map[string]*systray.MenuItem{}
	m.remote.Disable()
	m.remote.Hide()
	for _, title := range []string{"Yes", "No"} {
		answer := item(systray.AddMenuItem(title, ""), func() { commands.Answer(m.question.Load(), title == "Yes") })
		answer.Hide()
		m.answers = append(m.answers, answer)
	}
	systray.AddSeparator()
	item(systray.AddMenuItem("Talk", ""), commands.Talk)
	item(systray.AddMenuItem("Stop", ""), commands.Stop)
	item(systray.AddMenuItem("Undo", ""), commands.Undo)
	m.mute = systray.AddMenuItemCheckbox("Mute", "", false)
	item(m.mute, func() { commands.Mute(!m.mute.Checked()) })
	modes := systray.AddMenuItem("Mode", "")
	for _, mode := range commands.Modes {
		m.modes[mode] = item(modes.AddSubMenuItemCheckbox(strings.ToUpper(mode[:1])+mode[1:], "", false), func() { commands.Mode(mode) })
	}
	systray.AddSeparator()
	item(systray.AddMenuItem("Settings", ""), commands.Settings)
	item(systray.AddMenuItem("Quit", ""), commands.Quit)
	m.draw(appearance{look: idle, status: "Starting"})
	return m
}

func (m *menu) follow(ctx context.Context, events <-chan event.Event, commands Commands) {
	var ringing standing
	defer ringing.keep("", "", "")
	v := view{stage: idle, settings: event.Settings{Name: "Jarvis"}, troubles: map[string]string{}}
	for {
		select {
		case <-ctx.Done():
			return
		case e, open := <-events:
			if !open {
				events = nil
				continue
			}
			if notice := v.apply(e); notice.Title != "" {
				go Notify(notice.Title, notice.Text)
			}
			ringing.keep(v.ringing(), v.ringing(), "Say “stop” or “snooze”.", button{"Dismiss", commands.Stop}, button{"Snooze", commands.Snooze})
			m.draw(appearance{v.look(), v.status(), v.settings.Muted, v.question.ID, v.settings.Mode, v.settings.Remote, v.micOpen})
		}
	}
}

func (m *menu) draw(a appearance) {
	if a.look != m.shown.look || a.remote != m.shown.remote || a.micOpen != m.shown.micOpen {
		systray.SetIcon(iconFile(drawIcon(a.look, badges{a.remote != "", a.micOpen})))
	}
	if a.remote != m.shown.remote {
		m.remote.SetTitle(label("Questions go to " + a.remote))
		either(a.remote != "", m.remote.Show, m.remote.Hide)
	}
	if a.mode != m.shown.mode {
		for mode, item := range m.modes {
			either(mode == a.mode, item.Check, item.Uncheck)
		}
	}
	if a.status != m.shown.status {
		systray.SetTooltip("Jarvis: " + a.status)
		m.status.SetTitle(label(a.status))
	}
	if a.muted != m.shown.muted {
		either(a.muted, m.mute.Check, m.mute.Uncheck)
	}
	if m.question.Swap(a.question) != a.question {
		for _, answer := range m.answers {
			either(a.question != 0, answer.Show, answer.Hide)
		}
	}
	m.shown = a
}

func either(on bool, set, unset func()) {
	if on {
		set()
	} else {
		unset()
	}
}

// label makes text fit for one line of a menu.
func label(text string) string {
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > 90 {
		runes = append(runes[:89], '…')
	}
	return strings.ReplaceAll(string(runes), mnemonic, mnemonic+mnemonic)
}
