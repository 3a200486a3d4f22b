// Package tray is the icon, its menu and the notices: a view of the events that sends commands back.
package tray

import (
	"context"

	"fyne.io/systray"

	"jarvis/internal/base/config"
	"jarvis/internal/base/event"
)

// Commands are what the menu and the notices do.
type Commands struct {
	Dismiss func() // ends what rings, and nothing else; without it, Stop does

	Talk, Dictate, Stop, Undo, Snooze, Page, Settings, Quit func()

	Answer       func(approval int64, yes bool)
	VoiceControl func(on bool)
	CancelTimer  func(id int64)
	Choices      func() []config.Choice
	Change       func(key, value string)
	Audience     func() Audience
	Accept       func(model string) // takes up a notice's offer
}

// Audience is the state of the page, which decides whether notices are needed.
type Audience struct{ Served, Connected, Watching bool }

// Run shows the icon until ctx ends. It must be called on the main goroutine.
func Run(ctx context.Context, events <-chan event.Event, commands Commands) {
	if !canStart() {
		<-ctx.Done()
		return
	}
	withIcon(func() { follow(ctx, events, commands) })
}

func follow(ctx context.Context, events <-chan event.Event, commands Commands) {
	m := newMenu(commands)
	notices := notices{Commands: commands, notify: Notify, post: post}
	defer notices.close()
	v := newView()
	for {
		select {
		case <-ctx.Done():
			return
		case <-systray.TrayOpenedCh: // devices come and go
			m.offer(commands.Choices())
		case e, open := <-events:
			if !open {
				events = nil
				continue
			}
			notices.show(v, e, v.apply(e))
			m.draw(v)
			if _, changed := e.Body.(event.Settings); changed {
				m.offer(commands.Choices())
			}
		}
	}
}
