package atspi

import (
	"context"
	"hash/fnv"
	"image"
	"slices"

	"jarvis/act/desktop"
)

// On Wayland no program may ask the desktop for its windows, so they are found in the programs' own trees.

const shellName = "gnome-shell"

var registry = reference{Bus: "org.a11y.atspi.Registry", Path: "/org/a11y/atspi/accessible/root"}

type program struct {
	reference
	name string
}

// begin starts a walk. Without a bus it is nil.
func (r *Reader) begin(ctx context.Context) (_ *walk, end func()) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	conn, err := r.Connect(ctx)
	if err != nil {
		return nil, cancel
	}
	return &walk{ctx: ctx, conn: conn}, cancel
}

func (k *walk) programs() []program {
	if k == nil {
		return nil
	}
	return each(k.children(registry), func(r reference) program {
		p := program{reference: r}
		ask(k, r, &p.name, getProperty, accessible, "Name")()
		return p
	})
}

func (k *walk) pid(program reference) int {
	var pid uint32
	daemon := reference{Bus: "org.freedesktop.DBus", Path: "/org/freedesktop/DBus"}
	ask(k, daemon, &pid, "org.freedesktop.DBus.GetConnectionUnixProcessID", program.Bus)()
	return int(pid)
}

// Frame is a top-level window, whose Bounds have its size but not its place.
type Frame struct {
	desktop.Window
	Active bool
}

// Frames lists the windows of all programs that have a tree, the active one first.
func (r *Reader) Frames(ctx context.Context) []Frame {
	k, end := r.begin(ctx)
	defer end()
	frames := slices.Concat(each(k.programs(), func(p program) (frames []Frame) {
		for _, n := range each(k.children(p.reference), k.describe) {
			if p.name == shellName || !n.has(showing) || n.role == roleWindow || n.role == roleMenu {
				continue
			}
			id := fnv.New64a()
			id.Write([]byte(n.Bus + string(n.Path)))
			w := desktop.Window{
				ID: id.Sum64(), Title: n.name, Program: p.name, PID: k.pid(p.reference),
				Bounds: n.bounds, Minimised: n.has(iconic),
			}
			frames = append(frames, Frame{Window: w, Active: n.has(active)})
		}
		return frames
	})...)
	if i := slices.IndexFunc(frames, func(f Frame) bool { return f.Active }); i > 0 {
		frames[0], frames[i] = frames[i], frames[0]
	}
	return frames
}

// Stage asks GNOME's shell for the whole desktop's area, and for each window's with its shadow, the frontmost first.
func (r *Reader) Stage(ctx context.Context) (whole image.Rectangle, windows []image.Rectangle) {
	k, end := r.begin(ctx)
	defer end()
	k.visit(shellName, 4, func(n node) {
		if n.role != roleWindow && whole.Empty() { // the first thing on the stage holds all the rest
			whole = n.bounds
		} else if n.name == "Wayland window" || n.name == "X11 window" {
			windows = append(windows, n.bounds)
		}
	})
	slices.Reverse(windows)
	return whole, windows
}

// visit gives f the nodes of a program that are showing, in order, down to a depth.
func (k *walk) visit(name string, depth int, f func(node)) {
	var descend func(children []reference, depth int)
	descend = func(children []reference, depth int) {
		for _, n := range each(children, k.describe) {
			if !n.has(showing) {
				continue
			}
			f(n)
			if depth > 1 {
				descend(n.children, depth-1)
			}
		}
	}
	for _, p := range k.programs() {
		if p.name == name {
			descend(k.children(p.reference), depth)
		}
	}
}

// Control is an element that can be worked without the pointer.
type Control struct {
	desktop.Element
	Off   bool
	Press func() bool
}

// Controls lists those of a program.
func (r *Reader) Controls(ctx context.Context, name string) (controls []Control) {
	k, end := r.begin(ctx)
	defer end()
	k.visit(name, 40, func(n node) {
		press := func() (done bool) {
			ask(&walk{ctx: ctx, conn: k.conn}, n.reference, &done, "org.a11y.atspi.Action.DoAction", int32(0))()
			return done
		}
		e := desktop.Element{Role: roles[n.role], Name: n.name, Bounds: n.bounds}
		controls = append(controls, Control{Element: e, Off: !n.has(checked), Press: press})
	})
	return controls
}
