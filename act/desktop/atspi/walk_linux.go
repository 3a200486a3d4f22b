package atspi

import (
	"cmp"
	"context"
	"image"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/godbus/dbus/v5"

	"jarvis/act/desktop"
)

// AT-SPI's numbers for states and roles.
const (
	active, editable, focused, showing = 1, 7, 12, 25

	roleLabel       = 29
	roleMenu        = 33
	roleScrollPane  = 49
	roleText        = 61
	roleWindow      = 69
	roleParagraph   = 73
	roleDocumentWeb = 95
	roleStatic      = 116
)

const (
	accessible  = "org.a11y.atspi.Accessible"
	getProperty = "org.freedesktop.DBus.Properties.Get"
)

var roles = map[uint32]desktop.Role{
	7: "checkbox", 11: "choice", 37: "tab", 44: "option", 51: "slider", 57: "column", 88: "link", 130: "switch",
	roleMenu: "menu", 8: "menu item", 35: "menu item", 45: "menu item",
	43: "button", 62: "button", 129: "button",
	32: "item", 56: "item", 91: "item",
	52: desktop.Field, 79: desktop.Field, 40: desktop.Password, 60: desktop.Terminal,
	roleLabel: desktop.Label, roleText: desktop.Label, roleStatic: desktop.Label, roleParagraph: desktop.Label, 83: desktop.Label,
}

// walk is one reading of a tree. Its calls overlap, since each is a round trip to the program.
type walk struct {
	ctx     context.Context
	conn    *dbus.Conn
	seen    atomic.Int32
	sawPage atomic.Bool // a web page with content
}

type node struct {
	reference
	states   []uint32
	role     uint32
	name     string
	bounds   image.Rectangle
	children []reference
}

func (n node) has(state int) bool { return len(n.states) > 0 && n.states[0]&(1<<state) != 0 }

func each[T, R any](items []T, f func(T) R) []R {
	results := make([]R, len(items))
	var all sync.WaitGroup
	for i, item := range items {
		all.Go(func() { results[i] = f(item) })
	}
	all.Wait()
	return results
}

// ask sends a call, and returns the function that waits for its answer. An object that has vanished, or that lacks the
// interface, leaves the answer zero.
func ask[T any](k *walk, r reference, into *T, method string, args ...any) (wait func()) {
	call := k.conn.Object(r.Bus, r.Path).GoWithContext(k.ctx, method, 0, nil, args...)
	return func() { _ = (<-call.Done).Store(into) }
}

func (k *walk) children(r reference) (children []reference) {
	ask(k, r, &children, accessible+".GetChildren")()
	return children
}

func (k *walk) describe(r reference) node {
	n := node{reference: r}
	if k.seen.Add(1) > desktop.MaxElements {
		return n
	}
	ask(k, r, &n.states, accessible+".GetState")()
	if !n.has(showing) {
		return n
	}
	var box struct{ X, Y, Width, Height int32 }
	for _, wait := range []func(){
		ask(k, r, &n.role, accessible+".GetRole"),
		ask(k, r, &n.name, getProperty, accessible, "Name"),
		ask(k, r, &box, "org.a11y.atspi.Component.GetExtents", uint32(0)),
		ask(k, r, &n.children, accessible+".GetChildren"),
	} {
		wait()
	}
	if box.X == 0 && box.Y == 0 { // GTK 4 knows no place on the screen, only that in the window
		ask(k, r, &box, "org.a11y.atspi.Component.GetExtents", uint32(1))()
	}
	n.bounds = image.Rect(0, 0, int(box.Width), int(box.Height)).Add(image.Pt(int(box.X), int(box.Y)))
	return n
}

// below lists the elements under a node that can be seen within an area.
func (k *walk) below(parent node, area image.Rectangle) []desktop.Element {
	return slices.Concat(each(parent.children, func(r reference) []desktop.Element {
		n, area := k.describe(r), area
		if !n.has(showing) {
			return nil
		}
		var elements []desktop.Element
		if parent.role == roleMenu { // a menu reaches out of its window
			area = n.bounds
		}
		e, ok := k.element(n)
		if ok && (n.bounds.Overlaps(area) || e.Focused) {
			e.Bounds = e.Bounds.Intersect(area)
			elements = append(elements, e)
			if e.Role == desktop.Password || e.Role == desktop.Field {
				return elements
			}
		}
		if parent.role == roleDocumentWeb {
			k.sawPage.Store(true)
		}
		if n.role == roleScrollPane || n.role == roleDocumentWeb {
			area = area.Intersect(n.bounds)
		}
		return append(elements, k.below(n, area)...)
	})...)
}

func (k *walk) element(n node) (desktop.Element, bool) {
	role, known := roles[n.role]
	if role == desktop.Label && n.has(editable) {
		role, known = desktop.Field, true
	}
	e := desktop.Element{Role: role, Name: strings.TrimSpace(n.name), Bounds: n.bounds, Focused: n.has(focused)}
	holdsText := role == desktop.Field || role == desktop.Terminal
	if holdsText || (known && role == desktop.Label && e.Name == "" && len(n.children) == 0) {
		var length int32
		ask(k, n.reference, &length, getProperty, "org.a11y.atspi.Text", "CharacterCount")()
		ask(k, n.reference, &e.Text, "org.a11y.atspi.Text.GetText", int32(0), min(length, desktop.MaxText))()
		e.Text = strings.TrimSpace(strings.ReplaceAll(e.Text, "\ufffc", ""))
		if !holdsText {
			e.Name, e.Text = e.Text, ""
		}
	}
	return e, known && (cmp.Or(e.Name, e.Text) != "" || holdsText || role == desktop.Password)
}
