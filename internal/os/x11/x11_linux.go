// Package x11 is a connection to the X server, and what it knows of the keyboard.
package x11

import (
	"io"
	"os"
	"slices"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgbutil"
)

func init() {
	xgb.Logger.SetOutput(io.Discard)
	xgbutil.Logger.SetOutput(io.Discard)
}

// Display is an open connection.
type Display struct{ *xgbutil.XUtil }

// Open connects to the server that DISPLAY names.
func Open() (*Display, error) {
	if os.Getenv("DISPLAY") == "" {
		return nil, replies.Say("unset").Err()
	}
	x, err := xgbutil.NewConn()
	if err != nil {
		return nil, replies.Say("unreachable").Text("display", os.Getenv("DISPLAY")).Because(err).Err()
	}
	return &Display{XUtil: x}, nil
}

// Wayland reports whether this is a Wayland session, where X11 reaches only the programs that run through Xwayland.
func Wayland() bool {
	session := os.Getenv("XDG_SESSION_TYPE")
	return session == "wayland" || (session != "x11" && os.Getenv("WAYLAND_DISPLAY") != "")
}

// Close ends the connection.
func (d *Display) Close() { d.Conn().Close() }

// AnyDown reports whether any of the keys is held.
func (d *Display) AnyDown(keycodes ...byte) bool {
	reply, err := xproto.QueryKeymap(d.Conn()).Reply()
	if err != nil || reply == nil {
		return false
	}
	return slices.ContainsFunc(keycodes, func(code byte) bool { return reply.Keys[code/8]&(1<<(code%8)) != 0 })
}

// Keymap holds the keysyms of each keycode: plain and shifted in the first layout, then in the second, then the rest.
type Keymap [256][]xproto.Keysym

// Keymap reads the keyboard's present mapping.
func (d *Display) Keymap() (*Keymap, error) {
	var keymap Keymap
	first, last := d.Setup().MinKeycode, d.Setup().MaxKeycode
	reply, err := xproto.GetKeyboardMapping(d.Conn(), first, byte(last-first+1)).Reply()
	if err != nil {
		return &keymap, err
	}
	copy(keymap[first:], slices.Collect(slices.Chunk(reply.Keysyms, int(reply.KeysymsPerKeycode))))
	return &keymap, nil
}

// Keycode returns the key that has a keysym in the earliest place, as Xlib would, or 0.
func (k *Keymap) Keycode(keysym uint32) byte {
	var best byte
	earliest := -1
	for code, keysyms := range k {
		place := slices.Index(keysyms, xproto.Keysym(keysym))
		if place >= 0 && (earliest < 0 || place < earliest) {
			best, earliest = byte(code), place
		}
	}
	return best
}
