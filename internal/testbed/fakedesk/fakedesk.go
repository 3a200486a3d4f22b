// Package fakedesk is a desktop in memory, for quick tests of the tools that see and work one. It has windows, a focus, a
// pointer and a tree of elements for each window, and keeps a record of the input that each window gets.
package fakedesk

import (
	"context"
	"errors"
	"image"
	"slices"
	"sync"

	"jarvis/act/desktop"
)

// Desk implements desktop.Desktop. The window in front has the focus, unless it is minimised.
type Desk struct {
	mu       sync.Mutex
	monitors []image.Rectangle
	windows  []desktop.Window // the frontmost first
	lastID   uint64
	trees    map[uint64][]desktop.Element
	pointer  image.Point
	held     bool
	typed    map[uint64]string
	input    map[uint64][]string
}

var _ desktop.Desktop = (*Desk)(nil)

// WindowArea is where Open puts a window.
var WindowArea = image.Rect(100, 100, 900, 700)

var errNoWindow = errors.New("there is no such window")

// New returns a desktop with no windows. Given no monitors, it has one of 1280 by 800.
func New(monitors ...image.Rectangle) *Desk {
	if len(monitors) == 0 {
		monitors = []image.Rectangle{image.Rect(0, 0, 1280, 800)}
	}
	return &Desk{
		monitors: monitors,
		pointer:  desktop.Centre(monitors[0]),
		trees:    map[uint64][]desktop.Element{},
		typed:    map[uint64]string{},
		input:    map[uint64][]string{},
	}
}

// Session returns a new session on this desktop.
func (d *Desk) Session() *desktop.Session {
	return desktop.NewSession(func() (desktop.Desktop, error) { return d, nil })
}

// Open shows a new window in front of the others.
func (d *Desk) Open(program, title string, tree ...desktop.Element) desktop.Window {
	return d.OpenAt(WindowArea, program, title, tree...)
}

// OpenAt is Open, in a given place.
func (d *Desk) OpenAt(area image.Rectangle, program, title string, tree ...desktop.Element) desktop.Window {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.lastID++
	w := desktop.Window{ID: d.lastID, Program: program, Title: title, Bounds: area}
	d.windows = slices.Insert(d.windows, 0, w)
	d.trees[w.ID] = tree
	return w
}

// Show replaces a window's elements.
func (d *Desk) Show(w desktop.Window, tree ...desktop.Element) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.trees[w.ID] = tree
}

// Monitors implements desktop.Screen.
func (d *Desk) Monitors() []image.Rectangle { return slices.Clone(d.monitors) }

// Capture implements desktop.Screen. The picture is blank.
func (d *Desk) Capture(area image.Rectangle) (image.Image, error) {
	return image.NewGray(image.Rectangle{Max: area.Size()}), nil
}

// Elements implements desktop.Tree. As on a real desktop, only the window in front has a focused one.
func (d *Desk) Elements(_ context.Context, w desktop.Window) []desktop.Element {
	d.mu.Lock()
	defer d.mu.Unlock()
	tree := slices.Clone(d.trees[w.ID])
	if d.focused().ID != w.ID {
		for i := range tree {
			tree[i].Focused = false
		}
	}
	return tree
}

// Windows implements desktop.Windows.
func (d *Desk) Windows() ([]desktop.Window, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Clone(d.windows), nil
}

// Focused implements desktop.Windows.
func (d *Desk) Focused() desktop.Window {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.focused()
}

// FocusedID implements desktop.Windows.
func (d *Desk) FocusedID() uint64 { return d.Focused().ID }

func (d *Desk) focused() desktop.Window {
	return d.frontmost(func(desktop.Window) bool { return true })
}

func (d *Desk) frontmost(wanted func(desktop.Window) bool) desktop.Window {
	for _, w := range d.windows {
		if !w.Minimised && wanted(w) {
			return w
		}
	}
	return desktop.Window{}
}

// change calls f with a window's place in the list, if the window is still there.
func (d *Desk) change(w desktop.Window, f func(i int)) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	i := slices.IndexFunc(d.windows, func(other desktop.Window) bool { return other.ID == w.ID })
	if i < 0 {
		return errNoWindow
	}
	f(i)
	return nil
}

// Focus implements desktop.Windows.
func (d *Desk) Focus(w desktop.Window) error {
	return d.change(w, func(i int) {
		raised := d.windows[i]
		raised.Minimised = false
		d.windows = slices.Insert(slices.Delete(d.windows, i, i+1), 0, raised)
	})
}

// AskToClose implements desktop.Windows. The window closes at once.
func (d *Desk) AskToClose(w desktop.Window) error {
	return d.change(w, func(i int) { d.windows = slices.Delete(d.windows, i, i+1) })
}

// Arrange implements desktop.Windows.
func (d *Desk) Arrange(w desktop.Window, layout desktop.Layout) error {
	return d.change(w, func(i int) {
		monitor := desktop.MonitorOf(d, d.windows[i])
		switch layout {
		case desktop.Minimise:
			d.windows[i].Minimised = true
		case desktop.Maximise:
			d.windows[i].Bounds = monitor
		default:
			d.windows[i].Bounds = layout.Half(monitor)
		}
	})
}

// Retitle changes a window's title, as its program would.
func (d *Desk) Retitle(w desktop.Window, title string) {
	_ = d.change(w, func(i int) { d.windows[i].Title = title }) // one that has closed has none
}
