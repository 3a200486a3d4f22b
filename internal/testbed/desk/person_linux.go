package desk

import (
	"context"
	"image"
	"slices"
	"sync/atomic"
	"time"

	"github.com/godbus/dbus/v5"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/act/desktop/atspi"
)

const mutter = "org.gnome.Mutter.RemoteDesktop"

// Person stands in for the user of a Wayland desktop: a keyboard that the portals know nothing of, and a hand for dialogs.
type Person struct {
	Dialogs atomic.Int32 // how many have been answered
	Refuses atomic.Bool

	bus    *dbus.Conn
	input  dbus.BusObject // on GNOME
	key    func(keysym uint32, down bool)
	askers []string // the programs that show consent dialogs
}

// newGnomePerson keeps its session open for good, since the first keys of a new one are lost.
func newGnomePerson(address string) (*Person, error) {
	bus, err := dbus.Connect(address)
	if err != nil {
		return nil, err
	}
	p := &Person{bus: bus, askers: []string{"xdg-desktop-portal-gnome", "gnome-control-center-global-shortcuts-provider", "gnome-shell"}}
	p.key = func(keysym uint32, down bool) { p.input.Call(mutter+".Session.NotifyKeyboardKeysym", 0, keysym, down) }
	var session dbus.ObjectPath
	if err := p.bus.Object(mutter, "/org/gnome/Mutter/RemoteDesktop").Call(mutter+".CreateSession", 0).Store(&session); err != nil {
		return nil, err
	}
	p.input = p.bus.Object(mutter, session)
	err = p.input.Call(mutter+".Session.Start", 0).Err
	const shift, escape = 0xffe1, 0xff1b
	for _, key := range []uint32{shift, escape} {
		time.Sleep(time.Second)
		p.Keys(true, key)
		p.Keys(false, key)
	}
	p.move(image.Pt(640, 400))
	return p, err
}

// Keys presses or releases keysyms, in order.
func (p *Person) Keys(down bool, keysyms ...uint32) {
	for _, keysym := range keysyms {
		p.key(keysym, down)
	}
}

// move goes by way of the lower left corner, since only relative moves are possible.
func (p *Person) move(to image.Point) {
	for _, by := range []image.Point{{Y: 5000}, {X: -5000}, {X: to.X, Y: to.Y - 799}} {
		p.input.Call(mutter+".Session.NotifyPointerMotionRelative", 0, float64(by.X), float64(by.Y))
		time.Sleep(50 * time.Millisecond)
	}
}

func (p *Person) consent(ctx context.Context) {
	defer p.bus.Close()
	reader := atspi.Reader{Session: p.bus}
	for act.Sleep(ctx, 500*time.Millisecond) == nil {
		for _, program := range p.askers {
			p.answer(reader.Controls(ctx, program))
		}
	}
}

// answer accepts or refuses the consent dialog that the controls belong to, if they are one's.
func (p *Person) answer(controls []atspi.Control) {
	named := func(names ...string) int {
		return slices.IndexFunc(controls, func(c atspi.Control) bool { return c.Role == "button" && slices.Contains(names, c.Name) })
	}
	button := named("Share", "Add", "Allow", "Approve", "OK")
	if button < 0 {
		return
	}
	if p.Refuses.Load() {
		button = named("Cancel", "Deny")
	}
	for _, c := range controls {
		if c.Off && (c.Role == "switch" || c.Role == "checkbox") {
			c.Press()
		}
	}
	time.Sleep(300 * time.Millisecond)
	p.Dialogs.Add(1)
	if button >= 0 && !controls[button].Press() && p.input != nil { // the shell's own buttons take only a click
		p.click(desktop.Centre(controls[button].Bounds))
	}
	time.Sleep(time.Second)
}

func (p *Person) click(at image.Point) {
	const leftButton int32 = 0x110
	p.move(at)
	for _, down := range []bool{true, false} {
		p.input.Call(mutter+".Session.NotifyPointerButton", 0, leftButton, down)
	}
}
