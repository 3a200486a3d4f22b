package tray

import (
	"strconv"
	"strings"

	"fyne.io/systray"

	"jarvis/internal/base/config"
	"jarvis/internal/base/event"
)

// mostTimers is how many of the next timers the menu lists.
const mostTimers = 12

type menu struct {
	Commands
	status, remote, yes, no, reply, undo, control, wake, mute, login *item

	timers  *list
	choices []*list
	icon    look
	badges  badges
}

func newMenu(c Commands) *menu {
	add := func(title string, do func()) *item { return newItem(systray.AddMenuItem("", ""), title, do) }
	box := func() *item { return newItem(systray.AddMenuItemCheckbox("", "", false), "", nil) }
	m := &menu{
		Commands: c,
		status:   add("Starting", nil),
		remote:   add("", nil),
		yes:      add("", nil),
		no:       add("", nil),
		reply:    add("", nil),
		timers:   &list{item: add("", nil)},
	}
	m.status.Disable()
	m.remote.Disable()
	systray.AddSeparator()
	add("Talk", c.Talk)
	add("Dictate", c.Dictate)
	add("Stop", c.Stop)
	m.undo = add("Undo", c.Undo)
	systray.AddSeparator()
	m.control, m.wake, m.mute = box(), box(), box()
	for range c.Choices() {
		m.choices = append(m.choices, &list{item: add("", nil), boxes: true})
	}
	m.login = box()
	systray.AddSeparator()
	add(when(c.Audience().Served, "Open the page"), c.Page)
	add("Settings", c.Settings)
	add("Quit", c.Quit)
	return m
}

func (m *menu) draw(v *view) {
	m.drawStatus(v)
	name, question, reply := v.settings.Name, v.question.ID, v.reply
	m.yes.set(entry{title: when(question != 0, "Yes")}, func() { m.Answer(question, true) })
	m.no.set(entry{title: when(question != 0, "No")}, func() { m.Answer(question, false) })
	m.reply.set(entry{title: when(reply != "", "“"+reply+"”")}, func() { Notify(name, reply) })
	m.undo.set(entry{title: strings.TrimSpace("Undo " + v.undoable)}, m.Undo)
	handsFree := v.handsFree
	m.control.set(entry{title: when(m.VoiceControl != nil, "Voice control"), checked: handsFree}, func() { m.VoiceControl(!handsFree) })
	m.drawTimers(v.timers)
	m.drawSwitches(v.settings)
}

func (m *menu) drawStatus(v *view) {
	remote := v.settings.Remote
	look, with := v.look(), badges{remote: remote != "", micOpen: v.micOpen}
	if look != m.icon || with != m.badges {
		m.icon, m.badges = look, with
		systray.SetIcon(iconFile(drawIcon(look, with)))
	}
	status := v.status()
	if status != m.status.shown.title {
		systray.SetTooltip(v.settings.Name + ": " + status)
	}
	m.status.set(entry{title: status}, nil)
	m.remote.set(entry{title: when(remote != "", "Questions go to "+remote)}, nil)
}

func (m *menu) drawTimers(timers []event.Timer) {
	var entries []entry
	for _, t := range timers[:min(mostTimers, len(timers))] {
		entries = append(entries, entry{title: "Cancel " + describe(t)})
	}
	m.timers.fill("Timers ("+strconv.Itoa(len(timers))+")", entries, func(i int) { m.CancelTimer(timers[i].ID) })
}

func (m *menu) drawSwitches(s event.Settings) {
	toggle := func(i *item, title, key string, on bool) {
		i.set(entry{title: title, checked: on}, func() { m.Change(key, strconv.FormatBool(!on)) })
	}
	toggle(m.wake, "Listen for “"+s.Name+"”", "listen.wake", s.Wake)
	toggle(m.mute, "Mute", "speak.muted", s.Muted)
	toggle(m.login, "Start at login", "autostart", s.Autostart)
}

func (m *menu) offer(choices []config.Choice) {
	for n, c := range choices {
		var entries []entry
		for _, option := range c.Options {
			entries = append(entries, entry{title: option.Label, checked: option.Value == c.Current})
		}
		m.choices[n].fill(c.Title, entries, func(i int) { m.Change(c.Key, c.Options[i].Value) })
	}
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
