// Package tray is the icon, its menu and the notices: a view of the events that sends commands back.
package tray

import (
	"context"
	"strings"

	"fyne.io/systray"

	"jarvis/internal/event"
)

// Commands are what the menu does.
type Commands struct {
	Talk, Stop, Settings, Quit func()
	Mute                       func(muted bool)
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
	status, stop, mute *systray.MenuItem
	shown              appearance
}

type appearance struct {
	look   look
	status string
	muted  bool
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
	systray.AddSeparator()
	item(systray.AddMenuItem("Talk", ""), commands.Talk)
	m.stop = item(systray.AddMenuItem("Stop", ""), commands.Stop)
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
			m.draw(appearance{v.look(), v.status(), v.settings.Muted})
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
