// Package wayland is the desktop back end for Wayland: input and pictures through the portals, and windows through AT-SPI or KWin.
// Its coordinates are the desktop's logical pixels.
package wayland

import (
	"context"
	"errors"
	"image"
	"slices"
	"sync"

	"golang.org/x/image/draw"

	"jarvis/act/desktop"
	"jarvis/act/desktop/atspi"
	"jarvis/internal/os/bus"
	"jarvis/internal/os/kwin"
	"jarvis/internal/os/portal"
	"jarvis/internal/os/x11"
)

type backEnd struct {
	atspi.Reader

	mu    sync.Mutex
	fault error // of the last move, which the click after it reports
}

// Open asks the user for nothing yet.
func Open() (desktop.Desktop, error) {
	_, err := bus.Session()
	if kwin.IsRunning() {
		return plasma{&backEnd{}}, err
	}
	return &backEnd{}, err
}

// Consent implements desktop.Consenting.
func (*backEnd) Consent(ctx context.Context) error {
	_, err := portal.OpenRemote(ctx)
	return err
}

// Monitors gives them all as one, from GNOME's shell or else from Xwayland.
func (d *backEnd) Monitors() []image.Rectangle {
	whole, _ := d.Stage(context.Background())
	if !whole.Empty() {
		return []image.Rectangle{whole}
	}
	if x, err := x11.Open(); err == nil {
		defer x.Close()
		whole = image.Rect(0, 0, int(x.Screen().WidthInPixels), int(x.Screen().HeightInPixels))
	}
	return []image.Rectangle{whole}
}

func (d *backEnd) Capture(area image.Rectangle) (image.Image, error) { return capture(d, area) }

func capture(d desktop.Screen, area image.Rectangle) (image.Image, error) {
	picture, err := portal.Screenshot(context.Background())
	whole := desktop.Bounds(d)
	if err != nil || whole.Empty() {
		return picture, err
	}
	scale := func(p image.Point) image.Point { return p.Sub(whole.Min).Mul(picture.Bounds().Dx()).Div(whole.Dx()) }
	part := image.NewRGBA(image.Rectangle{Max: area.Size()})
	draw.ApproxBiLinear.Scale(part, part.Bounds(), picture, image.Rectangle{Min: scale(area.Min), Max: scale(area.Max)}, draw.Src, nil)
	return part, nil
}

// Pointer is never in the emergency corner, since Wayland does not tell where it is.
func (*backEnd) Pointer() image.Point { return image.Pt(2, 2) }

func withRemote(f func(*portal.Remote) error) error {
	remote, err := portal.OpenRemote(context.Background())
	if err != nil {
		return err
	}
	return f(remote)
}

func (d *backEnd) MovePointer(to image.Point) {
	d.move(func(r *portal.Remote) error { return r.Move(to) })
}

func (d *backEnd) move(by func(*portal.Remote) error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.fault = withRemote(by)
}

func (d *backEnd) SetButton(button desktop.Button, down bool) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.fault != nil && down {
		return d.fault
	}
	code := map[desktop.Button]int32{desktop.Left: 0x110, desktop.Right: 0x111}[button]
	return withRemote(func(r *portal.Remote) error { return r.Button(code, down) })
}

func (*backEnd) Scroll(clicks int) {
	_ = withRemote(func(r *portal.Remote) error { return r.Scroll(-clicks) }) // Consent has just reported any refusal
}

func (d *backEnd) Windows() ([]desktop.Window, error) {
	if _, err := d.Connect(context.Background()); err != nil {
		return nil, errors.Join(replies.Say("needs_trees").Err(), err)
	}
	_, places := d.Stage(context.Background())
	return placed(d.Frames(context.Background()), places), nil
}

// fits reports whether a place has a frame's size, but for an even shadow around it.
func fits(place image.Rectangle, f atspi.Frame) bool {
	const widestShadow, unevenness = 160, 8
	spare := place.Size().Sub(f.Bounds.Size())
	least, most := min(spare.X, spare.Y), max(spare.X, spare.Y)
	return least >= 0 && most <= widestShadow && most-least <= unevenness
}

// placed gives each frame the frontmost of the shell's places that fits it. One with no such place has empty bounds, so that
// nothing is clicked on a guess.
func placed(frames []atspi.Frame, places []image.Rectangle) []desktop.Window {
	var windows []desktop.Window
	for _, place := range places {
		i := slices.IndexFunc(frames, func(f atspi.Frame) bool { return fits(place, f) })
		if i < 0 { // a window with no tree still covers those behind it
			windows = append(windows, desktop.Window{Bounds: place})
			continue
		}
		w := frames[i].Window
		shadow := place.Size().Sub(w.Bounds.Size())
		w.Bounds = w.Bounds.Sub(w.Bounds.Min).Add(place.Min.Add(image.Pt(shadow.X/2, shadow.Y*9/20))) // a shadow falls downwards
		windows = append(windows, w)
		frames = slices.Delete(frames, i, i+1)
	}
	for _, f := range frames {
		f.Bounds = image.Rectangle{}
		windows = append(windows, f.Window)
	}
	return windows
}

func (d *backEnd) FocusedID() uint64 {
	frames := d.Frames(context.Background())
	if len(frames) > 0 && frames[0].Active {
		return frames[0].ID
	}
	return 0
}

func (d *backEnd) Focused() desktop.Window {
	id := d.FocusedID()
	windows, _ := d.Windows() // then no window is known to have the focus
	i := slices.IndexFunc(windows, func(w desktop.Window) bool { return w.ID == id })
	if i >= 0 && id != 0 {
		return windows[i]
	}
	return desktop.Window{}
}

// Elements have no places in a window that has none.
func (d *backEnd) Elements(ctx context.Context, w desktop.Window) []desktop.Element {
	return placedIn(w, d.Reader.Elements(ctx, w))
}

func (d *backEnd) Survey(ctx context.Context, w desktop.Window, reach desktop.Reach) []desktop.Element {
	return placedIn(w, d.Reader.Survey(ctx, w, reach))
}

func placedIn(w desktop.Window, elements []desktop.Element) []desktop.Element {
	for i := 0; w.Bounds.Empty() && i < len(elements); i++ {
		elements[i].Bounds = image.Rect(-2, -2, -1, -1)
	}
	return elements
}
