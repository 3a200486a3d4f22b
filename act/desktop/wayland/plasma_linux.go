package wayland

import (
	"cmp"
	"context"
	"hash/fnv"
	"image"

	"jarvis/act/desktop"
	"jarvis/internal/base/keys"
	"jarvis/internal/os/kwin"
	"jarvis/internal/os/portal"
)

// plasma has its windows from KWin, so they need no accessibility tree.
type plasma struct{ *backEnd }

func idOf(w kwin.Window) uint64 {
	id := fnv.New64a()
	id.Write([]byte(w.ID))
	return id.Sum64()
}

func windowOf(w kwin.Window) desktop.Window {
	return desktop.Window{ID: idOf(w), Title: w.Title, Program: w.Class, PID: w.PID, Bounds: w.Inside.Rectangle(), Minimised: w.Minimised}
}

func (d plasma) Monitors() (monitors []image.Rectangle) {
	screens, _ := kwin.Screens()
	for _, screen := range screens {
		monitors = append(monitors, screen.Rectangle())
	}
	if monitors == nil {
		return d.backEnd.Monitors()
	}
	return monitors
}

func (d plasma) Capture(area image.Rectangle) (image.Image, error) { return capture(d, area) }

func (plasma) Windows() (windows []desktop.Window, _ error) {
	all, err := kwin.Windows()
	for _, w := range all {
		windows = append(windows, windowOf(w))
	}
	return windows, err
}

func (plasma) Focused() desktop.Window {
	all, _ := kwin.Windows() // then no window is known to have the focus
	for _, w := range all {
		if w.Active {
			return windowOf(w)
		}
	}
	return desktop.Window{}
}

func (d plasma) FocusedID() uint64 { return d.Focused().ID }

func (plasma) do(w desktop.Window, action kwin.Action) error {
	all, err := kwin.Windows()
	found := false
	for _, other := range all {
		if idOf(other) == w.ID {
			found, err = other.Do(action)
		}
	}
	if !found {
		return cmp.Or(err, replies.Say("gone").Err())
	}
	return err
}

func (d plasma) Focus(w desktop.Window) error      { return d.do(w, kwin.Focus) }
func (d plasma) AskToClose(w desktop.Window) error { return d.do(w, kwin.Close) }

func (d plasma) Arrange(w desktop.Window, layout desktop.Layout) error {
	actions := map[desktop.Layout]kwin.Action{
		desktop.Minimise: kwin.Minimise, desktop.Maximise: kwin.Maximise, desktop.LeftHalf: kwin.LeftHalf, desktop.RightHalf: kwin.RightHalf,
	}
	return d.do(w, actions[layout])
}

func (plasma) StepWorkspace(forward bool) error { return kwin.StepDesktop(forward) }

func (d plasma) MoveToMonitor(w desktop.Window) error {
	if _, err := desktop.OnNextMonitor(d, w); err != nil {
		return err
	}
	return d.do(w, kwin.ToNextScreen)
}

// MovePointer goes from where KWin says that it is, so that no screen has to be shared.
func (d plasma) MovePointer(to image.Point) {
	d.move(func(r *portal.Remote) error {
		from, err := kwin.Pointer()
		if err != nil {
			return err
		}
		return r.MoveBy(to.Sub(from))
	})
}

func (d plasma) Press(_ context.Context, chord keys.Chord) error { return press(d, chord) }

func (d plasma) Type(ctx context.Context, text []rune, proceed func() error) (int, error) {
	return paste(ctx, d, text, proceed)
}
