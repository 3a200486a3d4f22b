package native

import (
	"errors"
	"slices"

	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgbutil/ewmh"

	"jarvis/act/desktop"
)

// StepWorkspace implements desktop.Spaces.
func (d *xDesktop) StepWorkspace(forward bool) error {
	count, _ := ewmh.NumberOfDesktopsGet(d.x.XUtil)
	current, _ := ewmh.CurrentDesktopGet(d.x.XUtil)
	if count < 2 {
		return replies.Say("x11.one_workspace").Err()
	}
	next := current + count - 1
	if forward {
		next = current + 1
	}
	return ewmh.CurrentDesktopReq(d.x.XUtil, int(next%count))
}

// MoveToMonitor implements desktop.Spaces. A maximised window does not move, so it is restored for that moment.
func (d *xDesktop) MoveToMonitor(w desktop.Window) error {
	area, err := desktop.OnNextMonitor(d, w)
	if err != nil {
		return err
	}
	id := xproto.Window(w.ID)
	states, _ := ewmh.WmStateGet(d.x.XUtil, id)
	err = errors.Join(
		ewmh.WmStateReqExtra(d.x.XUtil, id, ewmh.StateRemove, maximisedDown, maximisedAcross, fromPager),
		ewmh.MoveresizeWindowExtra(d.x.XUtil, id, area.Min.X, area.Min.Y, area.Dx(), area.Dy(), xproto.GravityStatic, fromPager, true, true),
	)
	if err == nil && slices.Contains(states, maximisedDown) {
		return d.Arrange(w, desktop.Maximise)
	}
	return err
}
