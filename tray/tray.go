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
	Talk, Stop, Undo, Settings, Quit func()
	Answer                           func(approval int64, yes bool)
	Mute                             func(muted bool)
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
			m.follow(ctx, events)
		}()
	}, nil)
}

// menu is built once and then changed in place, since panels flicker when a menu is made anew.
type menu struct {
	status, mute *systray.MenuItem
	answers      []*systray.MenuItem
	question     atomic.Int64 // the approval that the menu shows
	shown        appearance
}

type appearance struct {
	look     look
	status   string
	muted    bool
	question int64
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
	systray.AddSeparator()
	item(systray.AddMenuItem("Settings", ""), commands.Settings)
	item(systray.AddMenuItem("Quit", ""), commands.Quit)
	m.draw(appearance{look: idle, status: "Starting"})
	return m
}

func (m *menu) follow(ctx context.Context, events <-chan event.Event) {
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
			m.draw(appearance{v.look(), v.status(), v.settings.Muted, v.question.ID})
		}
	}
}

func (m *menu) draw(a appearance) {
	if a.look != m.shown.look {
		systray.SetIcon(iconFile(drawIcon(a.look)))
	}
	if a.status != m.shown.status {
		systray.SetTooltip("Jarvis: " + a.status)
		m.status.SetTitle(label(a.status))
	}
	if a.muted && !m.shown.muted {
		m.mute.Check()
	} else if !a.muted && m.shown.muted {
		m.mute.Uncheck()
	}
	if m.question.Swap(a.question) != a.question {
		for _, answer := range m.answers {
			if a.question != 0 {
				answer.Show()
			} else {
				answer.Hide()
			}
		}
	}
	m.shown = a
}

// label makes text fit for one line of a menu.
func label(text string) string {
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > 90 {
		runes = append(runes[:89], '…')
	}
	return strings.ReplaceAll(string(runes), mnemonic, mnemonic+mnemonic)
}
