package tray

import (
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"fyne.io/systray"

	"jarvis/internal/base/config"
)

// mostTimers is how many of the next timers the menu lists.
const mostTimers = 12

// entry is how an item looks. One with no title is hidden.
type entry struct {
	title   string
	checked bool
}

// item is changed in place, and only when it differs, since panels flicker when a menu is made anew.
type item struct {
	*systray.MenuItem
	shown entry
	do    atomic.Pointer[func()]
}

func newItem(native *systray.MenuItem, title string, do func()) *item {
	i := &item{MenuItem: native, shown: entry{title: "…"}}
	i.set(entry{title: title}, do)
	go func() {
		for range native.ClickedCh {
			if do := *i.do.Load(); do != nil {
				do()
			}
		}
	}()
	return i
}

func (i *item) set(e entry, do func()) {
	i.do.Store(&do)
	if e.title != i.shown.title && e.title != "" {
		i.SetTitle(label(e.title))
	}
	if e.checked != i.shown.checked {
		either(e.checked, i.Check, i.Uncheck)
	}
	if (e.title == "") != (i.shown.title == "") { // last, since on Windows any change shows an item again
		either(e.title == "", i.Hide, i.Show)
	}
	i.shown = e
}

// list is a submenu that grows as needed.
type list struct {
	*item
	boxes bool
	items []*item
}

func (l *list) fill(title string, entries []entry, do func(i int)) {
	l.set(entry{title: when(len(entries) > 0, title)}, nil) // first, since on Windows a hidden item takes no submenu
	for len(l.items) < len(entries) {
		if l.boxes {
			l.items = append(l.items, newItem(l.AddSubMenuItemCheckbox("", "", false), "", nil))
		} else {
			l.items = append(l.items, newItem(l.AddSubMenuItem("", ""), "", nil))
		}
	}
	for i, e := range slices.Concat(entries, make([]entry, len(l.items)-len(entries))) {
		l.items[i].set(e, func() { do(i) })
	}
}

type menu struct {
	Commands
	status, remote, yes, no, reply, wake, mute, login *item

	timers  *list
	choices []*list
	icon    look
	badges  badges
}

func newMenu(c Commands) *menu {
	add := func(title string, do func()) *item { return newItem(systray.AddMenuItem("", ""), title, do) }
	box := func() *item { return newItem(systray.AddMenuItemCheckbox("", "", false), "", nil) }
	systray.SetTitle("Jarvis")
	m := &menu{Commands: c, status: add("Starting", nil), remote: add("", nil), yes: add("", nil), no: add("", nil), reply: add("", nil), timers: &list{item: add("", nil)}}
	m.status.Disable()
	m.remote.Disable()
	systray.AddSeparator()
	add("Talk", c.Talk)
	add("Dictate", c.Dictate)
	add("Stop", c.Stop)
	add("Undo", c.Undo)
	systray.AddSeparator()
	m.wake, m.mute = box(), box()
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
	s, question, timers := v.settings, v.question.ID, v.timers[:min(mostTimers, len(v.timers))]
	if l, b := v.look(), (badges{s.Remote != "", v.micOpen}); l != m.icon || b != m.badges {
		m.icon, m.badges = l, b
		systray.SetIcon(iconFile(drawIcon(l, b)))
	}
	if v.status() != m.status.shown.title {
		systray.SetTooltip(s.Name + ": " + v.status())
	}
	m.status.set(entry{title: v.status()}, nil)
	m.remote.set(entry{title: when(s.Remote != "", "Questions go to "+s.Remote)}, nil)
	m.yes.set(entry{title: when(question != 0, "Yes")}, func() { m.Answer(question, true) })
	m.no.set(entry{title: when(question != 0, "No")}, func() { m.Answer(question, false) })
	reply := v.reply
	m.reply.set(entry{title: when(reply != "", "“"+reply+"”")}, func() { Notify(s.Name, reply) })
	var entries []entry
	for _, t := range timers {
		entries = append(entries, entry{title: "Cancel " + describe(t)})
	}
	m.timers.fill("Timers ("+strconv.Itoa(len(v.timers))+")", entries, func(i int) { m.CancelTimer(timers[i].ID) })
	toggle := func(i *item, title, key string, on bool) {
		i.set(entry{title, on}, func() { m.Change(key, strconv.FormatBool(!on)) })
	}
	toggle(m.wake, "Listen for “"+s.Name+"”", "listen.wake", s.Wake)
	toggle(m.mute, "Mute", "speak.muted", s.Muted)
	toggle(m.login, "Start at login", "autostart", s.Autostart)
}

func (m *menu) offer(choices []config.Choice) {
	for n, c := range choices {
		var entries []entry
		for _, option := range c.Options {
			entries = append(entries, entry{option.Label, option.Value == c.Current})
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
