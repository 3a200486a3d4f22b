// Package backend picks the desktop's back end for the session that Jarvis runs in.
package backend

import (
	"context"
	"image"

	"jarvis/act/desktop"
	"jarvis/act/desktop/atspi"
	"jarvis/act/desktop/native"
	"jarvis/act/desktop/wayland"
	"jarvis/internal/os/x11"
)

// Open connects to the desktop.
func Open() (desktop.Desktop, error) {
	if x11.Wayland() {
		return wayland.Open()
	}
	return native.Open()
}

// Lacks says why a tool cannot work on this desktop.
func Lacks(tool string) error {
	if x11.Wayland() {
		return wayland.Lacks(tool)
	}
	return nil
}

// AllowsOverlay reports whether a window can be put at a point of the desktop. On Wayland that takes an Xwayland whose
// pixels are the desktop's.
func AllowsOverlay(d desktop.Desktop) bool {
	if !x11.Wayland() {
		return true
	}
	x, err := x11.Open()
	if err != nil {
		return false
	}
	defer x.Close()
	return wayland.TellsPlaces() && desktop.Bounds(d) == image.Rect(0, 0, int(x.Screen().WidthInPixels), int(x.Screen().HeightInPixels))
}

// IsGnomeOnWayland reports whether keys can be had as shortcuts of GNOME's.
func IsGnomeOnWayland() bool { return x11.Wayland() && wayland.IsGnome() }

// Accessibility says why programs' trees cannot be read.
func Accessibility(ctx context.Context) error {
	_, err := new(atspi.Reader).Connect(ctx)
	return err
}
