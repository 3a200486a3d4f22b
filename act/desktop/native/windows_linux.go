package native

import (
	"image"
	"slices"

	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgbutil/ewmh"
	"github.com/jezek/xgbutil/icccm"

	"jarvis/act/desktop"
)

// The windows go through EWMH, since robotgo crashes on one that has just closed. For the same reason a property that
// cannot be read is taken as empty.

const (
	maximisedDown   = "_NET_WM_STATE_MAXIMIZED_VERT"
	maximisedAcross = "_NET_WM_STATE_MAXIMIZED_HORZ"
	// fromPager tells the window manager that a request is the user's own.
	fromPager = 2
)

func (d *xDesktop) Windows() ([]desktop.Window, error) {
	ids, err := ewmh.ClientListStackingGet(d.x.XUtil)
	_, noManager := ewmh.SupportedGet(d.x.XUtil)
	if err != nil && noManager != nil {
		return nil, replies.Say("x11.no_manager").Err()
	}
	var windows []desktop.Window
	for _, id := range slices.Backward(ids) {
		kinds, _ := ewmh.WmWindowTypeGet(d.x.XUtil, id)
		if len(kinds) == 0 || slices.Contains(kinds, "_NET_WM_WINDOW_TYPE_NORMAL") || slices.Contains(kinds, "_NET_WM_WINDOW_TYPE_DIALOG") {
			windows = append(windows, d.describe(id))
		}
	}
	return windows, nil
}

func (d *xDesktop) describe(id xproto.Window) desktop.Window {
	w := desktop.Window{ID: uint64(id)}
	w.Title, _ = ewmh.WmNameGet(d.x.XUtil, id)
	if w.Title == "" {
		w.Title, _ = icccm.WmNameGet(d.x.XUtil, id)
	}
	if class, err := icccm.WmClassGet(d.x.XUtil, id); err == nil {
		w.Program = class.Class
	}
	pid, _ := ewmh.WmPidGet(d.x.XUtil, id)
	w.PID = int(pid)
	attributes, _ := xproto.GetWindowAttributes(d.x.Conn(), id).Reply() // one on another workspace counts as minimised too
	w.Minimised = attributes == nil || attributes.MapState != xproto.MapStateViewable
	size, _ := xproto.GetGeometry(d.x.Conn(), xproto.Drawable(id)).Reply()
	place, _ := xproto.TranslateCoordinates(d.x.Conn(), id, d.x.RootWin(), 0, 0).Reply()
	if size != nil && place != nil {
		w.Bounds = image.Rect(0, 0, int(size.Width), int(size.Height)).Add(image.Pt(int(place.DstX), int(place.DstY)))
	}
	return w
}

// FocusedID takes the window manager's word only if the server agrees, since a busy manager's is out of date.
func (d *xDesktop) FocusedID() uint64 {
	active, _ := ewmh.ActiveWindowGet(d.x.XUtil)
	focus, err := xproto.GetInputFocus(d.x.Conn()).Reply()
	if err != nil {
		return 0
	}
	id := focus.Focus
	for id != active && id != 0 { // it may be in a window inside the active one
		tree, err := xproto.QueryTree(d.x.Conn(), id).Reply()
		if err != nil {
			return 0
		}
		id = tree.Parent
	}
	return uint64(id)
}

func (d *xDesktop) Focused() desktop.Window {
	if id := d.FocusedID(); id != 0 {
		return d.describe(xproto.Window(id))
	}
	return desktop.Window{}
}

// Focus goes to the window's workspace first, which not every manager does by itself.
func (d *xDesktop) Focus(w desktop.Window) error {
	const everywhere = 0xffffffff
	current, _ := ewmh.CurrentDesktopGet(d.x.XUtil)
	if own, err := ewmh.WmDesktopGet(d.x.XUtil, xproto.Window(w.ID)); err == nil && own != current && own != everywhere {
		if err := ewmh.CurrentDesktopReq(d.x.XUtil, int(own)); err != nil {
			return err
		}
	}
	return ewmh.ActiveWindowReq(d.x.XUtil, xproto.Window(w.ID))
}

// speaks reports whether a window's program takes part in a protocol.
func (d *xDesktop) speaks(id xproto.Window, protocol string) bool {
	protocols, _ := icccm.WmProtocolsGet(d.x.XUtil, id)
	return slices.Contains(protocols, protocol)
}

func (d *xDesktop) AskToClose(w desktop.Window) error {
	// The window manager would kill a program that does not take the polite request.
	if !d.speaks(xproto.Window(w.ID), "WM_DELETE_WINDOW") {
		return replies.Say("x11.cannot_close").Err()
	}
	return ewmh.CloseWindow(d.x.XUtil, xproto.Window(w.ID))
}

func (d *xDesktop) Arrange(w desktop.Window, layout desktop.Layout) error {
	id := xproto.Window(w.ID)
	switch layout {
	case desktop.Minimise:
		return ewmh.ClientEvent(d.x.XUtil, id, "WM_CHANGE_STATE", icccm.StateIconic)
	case desktop.Maximise:
		return ewmh.WmStateReqExtra(d.x.XUtil, id, ewmh.StateAdd, maximisedDown, maximisedAcross, fromPager)
	}
	if err := ewmh.WmStateReqExtra(d.x.XUtil, id, ewmh.StateRemove, maximisedDown, maximisedAcross, fromPager); err != nil {
		return err
	}
	area := desktop.MonitorOf(d, w)
	free, err := ewmh.WorkareaGet(d.x.XUtil)
	if err == nil && len(free) > 0 {
		area = area.Intersect(image.Rect(free[0].X, free[0].Y, free[0].X+int(free[0].Width), free[0].Y+int(free[0].Height)))
	}
	area = layout.Half(area)
	frame, err := ewmh.FrameExtentsGet(d.x.XUtil, id)
	if err != nil {
		frame = &ewmh.FrameExtents{}
	}
	return ewmh.MoveresizeWindowExtra(d.x.XUtil, id, area.Min.X, area.Min.Y,
		area.Dx()-frame.Left-frame.Right, area.Dy()-frame.Top-frame.Bottom, xproto.GravityNorthWest, fromPager, true, true)
}
