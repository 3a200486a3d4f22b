package fakedesk

import (
	"context"
	"fmt"
	"image"
	"strings"

	"jarvis/act/desktop"
	"jarvis/internal/base/keys"
)

// Typed is the text that a window has been sent.
func (d *Desk) Typed(w desktop.Window) string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.typed[w.ID]
}

// Input is a window's other input, in order: "Ctrl+C; left down at 3,4; left up at 3,4; scroll -2".
// The zero Window gets what reaches no other.
func (d *Desk) Input(w desktop.Window) string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return strings.Join(d.input[w.ID], "; ")
}

// HoldModifier has the user press a key such as Ctrl, or let it go.
func (d *Desk) HoldModifier(held bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.held = held
}

// ModifiersHeld implements desktop.Keyboard.
func (d *Desk) ModifiersHeld() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.held
}

// Type implements desktop.Keyboard. Each rune goes to the window that has the focus at that moment.
func (d *Desk) Type(_ context.Context, text []rune, proceed func() error) (int, error) {
	for i, r := range text {
		if err := proceed(); err != nil {
			return i, err
		}
		d.mu.Lock()
		d.typed[d.focused().ID] += string(r)
		d.mu.Unlock()
	}
	return len(text), nil
}

// Press implements desktop.Keyboard.
func (d *Desk) Press(_ context.Context, chord keys.Chord) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.record(d.focused(), chord.String())
	return nil
}

// Pointer implements desktop.Mouse.
func (d *Desk) Pointer() image.Point {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.pointer
}

// MovePointer implements desktop.Mouse.
func (d *Desk) MovePointer(to image.Point) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.pointer = to
}

// SetButton implements desktop.Mouse.
func (d *Desk) SetButton(button desktop.Button, down bool) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	motion := "up"
	if down {
		motion = "down"
	}
	d.record(d.pointedAt(), fmt.Sprintf("%s %s at %d,%d", button, motion, d.pointer.X, d.pointer.Y))
	return nil
}

// Scroll implements desktop.Mouse.
func (d *Desk) Scroll(clicks int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.record(d.pointedAt(), fmt.Sprint("scroll ", clicks))
}

func (d *Desk) pointedAt() desktop.Window {
	return d.frontmost(func(w desktop.Window) bool { return d.pointer.In(w.Bounds) })
}

func (d *Desk) record(w desktop.Window, input string) { d.input[w.ID] = append(d.input[w.ID], input) }
