package native

import (
	"context"
	"errors"
	"slices"

	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"

	"jarvis/internal/base/keys"
	"jarvis/internal/os/x11"
)

// Keys go through XTEST directly: robotgo's typing drops emoji, newlines and tabs, and assumes a US layout.

const (
	shiftKeysym    = 0xffe1
	capsLockKeysym = 0xffe5
	unicodeKeysyms = 0x01000000
)

// stroke is a key, with or without Shift.
type stroke struct {
	keycode byte
	shifted bool
}

// typist finds the key for a keysym in the present layout, or lends it one that has no meaning. A lent key keeps its
// character afterwards: a busy program looks a key up only when it gets to it, and each change of the keymap makes every
// program on the desktop read it anew.
type typist struct {
	d      *xDesktop
	keymap *x11.Keymap
	state  uint16
	spare  []byte // every key that may be lent
	free   []byte // those of them that no program is still to read
}

func (d *xDesktop) newTypist() (*typist, error) {
	keymap, err := d.x.Keymap()
	if err != nil {
		return nil, err
	}
	pointer, err := xproto.QueryPointer(d.x.Conn(), d.x.RootWin()).Reply()
	if err != nil {
		return nil, err
	}
	t := &typist{d: d, keymap: keymap, state: pointer.Mask}
	for code, keysyms := range keymap {
		switch {
		case code <= 8 || len(keysyms) < 2: // the first is left to other programs that do the same
		case slices.Max(keysyms) == 0:
			t.spare = append(t.spare, byte(code))
			t.free = append(t.free, byte(code))
		case wasLent(code, keysyms):
			t.spare = append(t.spare, byte(code))
		}
	}
	return t, nil
}

// wasLent recognises a lent key: beyond the main block, no real key has one character both with Shift and without.
func wasLent(code int, keysyms []xproto.Keysym) bool {
	const lastMainKey = 91
	return code > lastMainKey && keysyms[0] == keysyms[1] && (keysyms[0] <= 0xff || keysyms[0]&0xff000000 == unicodeKeysyms)
}

func (t *typist) find(ctx context.Context, keysym xproto.Keysym) (stroke, error) {
	layout := int(t.state >> 13 & 3)
	if keysym>>8 == 0xff { // Enter, the arrows and their like are the same in every layout
		layout = 0
	}
	for code, keysyms := range t.keymap {
		if slices.Contains(t.spare, byte(code)) && keysyms[0] == keysym {
			t.free = slices.DeleteFunc(t.free, func(other byte) bool { return other == byte(code) })
			return stroke{keycode: byte(code)}, nil
		}
		if layout < 2 && len(keysyms) > 2*layout+1 {
			if level := slices.Index(keysyms[2*layout:2*layout+2], keysym); level >= 0 {
				return stroke{keycode: byte(code), shifted: level == 1}, nil
			}
		}
	}
	if len(t.spare) == 0 {
		return stroke{}, replies.Say("x11.no_spare_key").Err()
	}
	if len(t.free) == 0 {
		t.d.awaitProgram(ctx)
		t.free = slices.Clone(t.spare)
	}
	code := t.free[0]
	t.free = t.free[1:]
	t.keymap[code] = []xproto.Keysym{keysym, keysym}
	return stroke{keycode: code}, xproto.ChangeKeyboardMappingChecked(t.d.x.Conn(), 1, xproto.Keycode(code), 2, t.keymap[code]).Check()
}

// tap presses the keys in order and releases them in reverse.
func (t *typist) tap(keycodes ...byte) error {
	for _, code := range keycodes {
		xtest.FakeInput(t.d.x.Conn(), xproto.KeyPress, code, 0, 0, 0, 0, 0)
	}
	var err error
	for _, code := range slices.Backward(keycodes) {
		err = errors.Join(err, xtest.FakeInputChecked(t.d.x.Conn(), xproto.KeyRelease, code, 0, 0, 0, 0, 0).Check())
	}
	return err
}

func (t *typist) keycodes(s stroke) []byte {
	if s.shifted {
		return []byte{t.keymap.Keycode(shiftKeysym), s.keycode}
	}
	return []byte{s.keycode}
}

func keysymOf(r rune) xproto.Keysym {
	switch {
	case r == '\n':
		return 0xff0d
	case r == '\t':
		return 0xff09
	case r <= 0xff:
		return xproto.Keysym(r)
	}
	return unicodeKeysyms | xproto.Keysym(r)
}

func (d *xDesktop) Type(ctx context.Context, text []rune, proceed func() error) (sent int, err error) {
	t, err := d.newTypist()
	if err != nil {
		return 0, err
	}
	capsLock := t.keymap.Keycode(capsLockKeysym)
	if capsLock != 0 && t.state&xproto.ModMaskLock != 0 {
		if err := t.tap(capsLock); err != nil {
			return 0, err
		}
		defer func() { err = errors.Join(err, t.tap(capsLock)) }()
	}
	for i, r := range text {
		s, err := t.find(ctx, keysymOf(r))
		if err != nil {
			return i, err
		}
		if err := proceed(); err != nil {
			return i, err
		}
		if err := t.tap(t.keycodes(s)...); err != nil {
			return i, err
		}
	}
	return len(text), nil
}

func (d *xDesktop) Press(ctx context.Context, chord keys.Chord) error {
	t, err := d.newTypist()
	if err != nil {
		return err
	}
	var keycodes []byte
	for _, key := range chord.Keys() {
		// A shortcut belongs to the key with that letter in any layout, so Ctrl+C works while Russian is active.
		code := t.keymap.Keycode(key.Keysym)
		if code != 0 && t.keymap[code][0] == xproto.Keysym(key.Keysym) {
			keycodes = append(keycodes, code)
			continue
		}
		s, err := t.find(ctx, xproto.Keysym(key.Keysym))
		if err != nil {
			return err
		}
		keycodes = append(keycodes, t.keycodes(s)...)
	}
	return t.tap(keycodes...)
}

func (d *xDesktop) ModifiersHeld() bool {
	const held = xproto.ModMaskShift | xproto.ModMaskControl | xproto.ModMask1 | xproto.ModMask4 | xproto.ModMask5
	pointer, err := xproto.QueryPointer(d.x.Conn(), d.x.RootWin()).Reply()
	return err == nil && pointer.Mask&held != 0
}
