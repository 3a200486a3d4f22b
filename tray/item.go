package tray

import (
	"slices"
	"strings"
	"sync/atomic"

	"fyne.io/systray"
)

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
