package backend

import (
	"context"
	"fmt"

	"jarvis/act/desktop"
	"jarvis/act/desktop/native"
)

// Open connects to the desktop.
func Open() (desktop.Desktop, error) { return native.Open() }

// Lacks says why a tool cannot work on this desktop.
func Lacks(string) error { return nil }

// AllowsOverlay reports whether a window can be put at a point of the desktop.
func AllowsOverlay(desktop.Desktop) bool { return true }

// IsGnomeOnWayland reports whether keys can be had as shortcuts of GNOME's.
func IsGnomeOnWayland() bool { return false }

// Accessibility says why programs' trees cannot be read.
func Accessibility(context.Context) error {
	if err := native.Automation(); err != nil {
		return fmt.Errorf("UI Automation failed (%w), so windows are read by the older MSAA and by OCR", err)
	}
	return nil
}
