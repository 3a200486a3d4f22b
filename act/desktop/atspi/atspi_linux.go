// Package atspi reads accessibility trees over AT-SPI.
package atspi

import (
	"context"
	"image"
	"slices"
	"sync"
	"time"

	"github.com/godbus/dbus/v5"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/internal/os/bus"
)

// patience is how long a program may take over its tree. What has come by then is used.
const patience = 2 * time.Second

// Reader connects when it is first used. The zero value is ready.
type Reader struct {
	Session *dbus.Conn // of another desktop than this process's own; usually nil

	mu   sync.Mutex
	conn *dbus.Conn
}

// reference names an object in some program's tree.
type reference struct {
	Bus  string
	Path dbus.ObjectPath
}

// Connect reaches the accessibility bus, and asks programs to publish their trees, which many do only when asked.
func (r *Reader) Connect(ctx context.Context) (*dbus.Conn, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.conn != nil && r.conn.Connected() {
		return r.conn, nil
	}
	session, err := r.session()
	if err != nil {
		return nil, err
	}
	launcher := session.Object("org.a11y.Bus", "/org/a11y/bus")
	var address string
	if launcher.CallWithContext(ctx, "org.a11y.Bus.GetAddress", 0).Store(&address) != nil {
		return nil, replies.Say("no_bus").Err()
	}
	launcher.CallWithContext(ctx, "org.freedesktop.DBus.Properties.Set", 0, "org.a11y.Status", "IsEnabled", dbus.MakeVariant(true))
	r.conn, err = dbus.Connect(address)
	return r.conn, err
}

func (r *Reader) session() (*dbus.Conn, error) {
	if r.Session != nil {
		return r.Session, nil
	}
	return bus.Session()
}

// Elements implements desktop.Tree.
func (r *Reader) Elements(ctx context.Context, w desktop.Window) []desktop.Element {
	return r.read(ctx, w, false, desktop.InView)
}

// Survey implements desktop.Surveyor.
func (r *Reader) Survey(ctx context.Context, w desktop.Window, reach desktop.Reach) []desktop.Element {
	return r.read(ctx, w, true, reach)
}

func (r *Reader) read(ctx context.Context, w desktop.Window, surveys bool, reach desktop.Reach) []desktop.Element {
	k, end := r.begin(ctx)
	defer end()
	if k == nil || w.ID == 0 {
		return nil
	}
	k.surveys, k.reach = surveys, reach
	for _, program := range k.children(registry) {
		if k.pid(program) == w.PID {
			if elements := k.window(program, w); elements != nil {
				return elements
			}
		}
	}
	return nil
}

// window walks the one of a program's top-level objects that is w, and its open menus.
func (k *walk) window(program reference, w desktop.Window) []desktop.Element {
	var frames, menus []node
	for _, n := range each(k.children(program), k.describe) {
		if n.has(showing) && (n.role == roleWindow || n.role == roleMenu) {
			menus = append(menus, n)
		} else if n.has(showing) {
			frames = append(frames, n)
		}
	}
	if len(frames) == 0 {
		return nil
	}
	likeness := func(n node) (score int) {
		for weight, holds := range []bool{n.has(active), n.name == w.Title, n.bounds.Size() == w.Bounds.Size()} {
			if holds {
				score += 2 + weight
			}
		}
		return score
	}
	frame := slices.MaxFunc(frames, func(a, b node) int { return likeness(a) - likeness(b) })
	all := place{view: frame.bounds}
	if frame.bounds.Min == (image.Point{}) && !w.Bounds.In(frame.bounds) { // GTK 4 counts from the window, as all do on Wayland
		all.shift = originIn(w.Bounds, frame.bounds.Size())
	}
	elements := k.below(frame, all)
	if len(elements) == 0 && k.wake(program, frame) {
		for tries := 0; tries < 20 && !k.sawPage.Load() && act.Sleep(k.ctx, 50*time.Millisecond) == nil; tries++ {
			k.seen.Store(0)
			elements = k.below(k.describe(frame.reference), all)
		}
	}
	for _, menu := range menus {
		elements = append(elements, k.below(menu, place{view: menu.bounds})...)
	}
	return elements
}

// originIn places a frame in its window: in the middle if the difference is a shadow, and below a title bar if it is that.
func originIn(window image.Rectangle, frame image.Point) image.Point {
	const lowestTitleBar = 16
	spare := window.Size().Sub(frame)
	if spare.X >= 0 && spare.Y-spare.X >= lowestTitleBar {
		return window.Min.Add(image.Pt(spare.X/2, spare.Y-spare.X/2))
	}
	return window.Min.Add(spare.Div(2))
}

// wake reports whether the program is built on Chromium, which starts to build its tree only once a client asks what a
// screen reader would.
func (k *walk) wake(program reference, frame node) bool {
	var toolkit string
	ask(k, program, &toolkit, getProperty, "org.a11y.atspi.Application", "ToolkitName")()
	for _, method := range []string{"GetAttributes", "GetRelationSet"} {
		k.conn.Object(frame.Bus, frame.Path).CallWithContext(k.ctx, accessible+"."+method, 0)
	}
	return toolkit == "Chromium"
}
