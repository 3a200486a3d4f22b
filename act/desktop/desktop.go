// Package desktop is what the tools need of a windowing system. Each back end is a sub-package.
package desktop

import (
	"context"
	"image"
	"strings"

	"jarvis/act"
	"jarvis/internal/base/keys"
	"jarvis/internal/base/lang"
)

// Window is a program's top-level window.
type Window struct {
	ID        uint64 // 0 is no window
	Title     string
	Program   string // the window's class on Linux, its executable's name on Windows
	PID       int
	Bounds    image.Rectangle
	Minimised bool
}

// Name is what the window's program is called aloud, in English.
func (w Window) Name() string { return w.Called().In(lang.English) }

// Called is Name for any language.
func (w Window) Called() lang.Phrase {
	name := w.Program[strings.LastIndex(w.Program, ".")+1:]
	if name == "" {
		return replies.Say("front_window")
	}
	return lang.Text(act.Shorten(name, 40))
}

// Button is a mouse button.
type Button string

// The buttons.
const (
	Left  Button = "left"
	Right Button = "right"
)

// Layout is a way to place a window.
type Layout string

// The layouts.
const (
	Minimise  Layout = "minimise"
	Maximise  Layout = "maximise"
	LeftHalf  Layout = "left"
	RightHalf Layout = "right"
)

// Screen sees the monitors. All coordinates are physical pixels on the desktop that they make up together.
type Screen interface {
	Monitors() []image.Rectangle
	Capture(area image.Rectangle) (image.Image, error)
}

// Mouse works the pointer.
type Mouse interface {
	Pointer() image.Point
	MovePointer(to image.Point)
	SetButton(button Button, down bool) error
	Scroll(clicks int) // positive is up
}

// Keyboard sends keys. No method leaves a key down.
type Keyboard interface {
	// Type sends text to the focused window, whatever the layout, and returns how many runes were sent. It calls
	// proceed before each one, and stops if that fails.
	Type(ctx context.Context, text []rune, proceed func() error) (int, error)
	Press(ctx context.Context, chord keys.Chord) error
	ModifiersHeld() bool
}

// Windows manages the top-level windows.
type Windows interface {
	// Windows lists those that a task bar would show, the frontmost first.
	Windows() ([]Window, error)
	Focused() Window
	FocusedID() uint64
	Focus(w Window) error
	// AskToClose lets the program ask about unsaved work.
	AskToClose(w Window) error
	Arrange(w Window, layout Layout) error
}

// Spaces is a back end that reaches other workspaces and monitors.
type Spaces interface {
	StepWorkspace(forward bool) error
	// MoveToMonitor moves a window to the next one.
	MoveToMonitor(w Window) error
}

// Overlay draws over the windows. Each piece's bounds are its place on the desktop.
type Overlay interface {
	Show(pieces []*image.RGBA) error
	Hide()
}

// Consenting is a back end that needs the user's consent to send input.
type Consenting interface {
	Consent(ctx context.Context) error
}

// Desktop is a whole back end.
type Desktop interface {
	Screen
	Mouse
	Keyboard
	Windows
	Tree
}

// Bounds is the smallest rectangle around all monitors.
func Bounds(s Screen) image.Rectangle {
	var all image.Rectangle
	for _, monitor := range s.Monitors() {
		all = all.Union(monitor)
	}
	return all
}
