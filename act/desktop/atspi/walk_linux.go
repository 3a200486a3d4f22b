package atspi

import (
	"context"
	"image"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/godbus/dbus/v5"

	"jarvis/act/desktop"
)

// AT-SPI's numbers for states and roles.
const (
	active, checked, defunct, editable, focused, iconic       = 1, 4, 6, 7, 12, 15
	multiline, pressed, selected, sensitive, showing, visible = 17, 20, 23, 24, 25, 30

	anyState = -1

	roleDate        = 12
	roleDialog      = 16
	roleDirectory   = 17
	roleImage       = 27
	roleLabel       = 29
	roleMenu        = 33
	roleScrollPane  = 49
	roleSpinButton  = 52
	roleText        = 61
	roleToggle      = 62
	roleWindow      = 69
	roleParagraph   = 73
	roleSection     = 85
	roleDocumentWeb = 95
	roleListBox     = 98
	roleArticle     = 109
	roleLandmark    = 110
	roleStatic      = 116
)

const (
	accessible  = "org.a11y.atspi.Accessible"
	values      = "org.a11y.atspi.Value"
	getProperty = "org.freedesktop.DBus.Properties.Get"
)

// walk is one reading of a tree. Its calls overlap, since each is a round trip to the program.
type walk struct {
	ctx     context.Context
	conn    *dbus.Conn
	surveys bool
	reach   desktop.Reach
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

func (k *walk) describe(r reference) node { return k.describeIf(showing, r) }

// describeIf gives only the states of a node that lacks one.
func (k *walk) describeIf(state int, r reference) node {
	n := node{reference: r}
	if k.seen.Add(1) > desktop.MaxElements {
		return n
	}
	ask(k, r, &n.states, accessible+".GetState")()
	if state != anyState && !n.has(state) {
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

// place is what a node takes from those above it.
type place struct {
	view                              image.Rectangle // in the program's own coordinates
	shift                             image.Point     // from those to the desktop's
	scrolls, inPage, inMain, inDialog bool
}

// below lists the elements under a node.
func (k *walk) below(parent node, around place) []desktop.Element {
	needed := showing
	if k.reach == desktop.Everywhere && around.scrolls { // elsewhere, what does not show is in a closed menu or on another tab
		needed = visible
	}
	return slices.Concat(each(parent.children, func(r reference) []desktop.Element {
		n, at := k.describeIf(needed, r), around
		if !n.has(needed) || (n.role == roleMenu && !n.has(showing)) {
			return nil
		}
		var elements []desktop.Element
		if parent.role == roleMenu && n.has(showing) { // a menu reaches out of its window
			at.view = n.bounds
		}
		e, isWorthListing := k.element(n, at)
		if isWorthListing && (!e.Hidden || e.Focused || needed == visible) {
			elements = append(elements, e)
			if e.Role == desktop.Password || e.Role == desktop.Field {
				return elements
			}
		}
		if parent.role == roleDocumentWeb {
			k.sawPage.Store(true)
		}
		inner := k.below(n, k.within(n, at))
		if len(inner) == 0 && (n.role == roleScrollPane || n.role == roleDirectory) && n.has(showing) && !at.inPage {
			inner = []desktop.Element{{Role: desktop.Blank, Bounds: n.bounds.Add(at.shift)}}
		}
		if n.role == roleSection && e.Name == "" && slices.ContainsFunc(inner, isControl) { // it only listens for their clicks
			return inner
		}
		return append(elements, inner...)
	})...)
}

func isControl(e desktop.Element) bool { return e.Role != desktop.Label }

// within gives the place of a node's children.
func (k *walk) within(n node, at place) place {
	switch n.role {
	case roleScrollPane, roleDirectory, roleListBox, roleDocumentWeb:
		if n.has(showing) {
			at.view = at.view.Intersect(n.bounds)
		}
		at.scrolls, at.inPage = true, at.inPage || n.role == roleDocumentWeb
	case roleDialog:
		at.inDialog = at.inPage
	case roleArticle:
		at.inMain = true
	case roleLandmark:
		if k.reach == desktop.Everywhere {
			var attributes map[string]string
			ask(k, n.reference, &attributes, accessible+".GetAttributes")()
			at.inMain = attributes["xml-roles"] == "main" || (at.inMain && attributes["xml-roles"] != "navigation")
		}
	}
	return at
}
