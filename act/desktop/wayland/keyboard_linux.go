package wayland

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"time"

	"jarvis/act/desktop"
	"jarvis/internal/base/keys"
	"jarvis/internal/os/kwin"
	"jarvis/internal/os/portal"
)

const (
	tab, enter, escape, insert, f4    = 0xff09, 0xff0d, 0xff1b, 0xff63, 0xffc1
	left, up, right, pageUp, pageDown = 0xff51, 0xff52, 0xff53, 0xff55, 0xff56
	shift, control, alt, super        = 0xffe1, 0xffe3, 0xffe9, 0xffeb
	// pasteTimeout is how long a busy program may take to read a paste.
	pasteTimeout = 4 * time.Second
	// earlyReadTime is how long one gets that seems to have read it already.
	earlyReadTime = 300 * time.Millisecond
)

var errUnconfirmed = replies.Say("unconfirmed").Err()

// IsGnome reports whether the desktop has GNOME's own keys for windows.
func IsGnome() bool { return strings.Contains(os.Getenv("XDG_CURRENT_DESKTOP"), "GNOME") }

// tap holds all keys but the last while it taps that some times.
func tap(times int, keysyms ...uint32) error {
	return withRemote(func(r *portal.Remote) (err error) {
		held, last := keysyms[:len(keysyms)-1], keysyms[len(keysyms)-1]
		for _, key := range held {
			err = errors.Join(err, r.Key(key, true))
			defer r.Key(key, false) //nolint:errcheck // a session that has ended holds no key
		}
		for range times {
			err = errors.Join(err, r.Key(last, true), r.Key(last, false))
		}
		return err
	})
}

func (*backEnd) ModifiersHeld() bool { return portal.KeysMayBeDown() }

func (d *backEnd) Press(_ context.Context, chord keys.Chord) error { return press(d, chord) }

func press(d desktop.Windows, chord keys.Chord) error {
	if d.FocusedID() == 0 {
		return errUnconfirmed
	}
	var keysyms []uint32
	for _, key := range chord.Keys() {
		keysyms = append(keysyms, key.Keysym)
	}
	return tap(1, keysyms...)
}

func (d *backEnd) Type(ctx context.Context, text []rune, proceed func() error) (int, error) {
	return paste(ctx, d, text, proceed)
}

// paste is how text is typed, since a character that the layout lacks cannot be sent as a key. The clipboard is put back afterwards.
func paste(ctx context.Context, d desktop.Windows, text []rune, proceed func() error) (sent int, err error) {
	remote, err := portal.OpenRemote(ctx)
	if err != nil {
		return 0, err
	}
	target := d.Focused()
	if target.ID == 0 {
		return 0, errUnconfirmed
	}
	defer keepClipboard(ctx, remote)()
	for sent < len(text) {
		piece := firstPiece(text[sent:])
		if err := send(ctx, remote, target, piece, proceed); err != nil {
			return sent, err
		}
		sent += len(piece)
		time.Sleep(40 * time.Millisecond) // it has been read, and is being put in
	}
	return sent, nil
}

// pressed are the characters that are sent as keys, since a pasted one would not move to the next field or send a form.
var pressed = map[rune]uint32{'\n': enter, '\t': tab}

// firstPiece is one character that is pressed, or else all up to the next.
func firstPiece(text []rune) []rune {
	i := slices.IndexFunc(text, func(r rune) bool { return pressed[r] != 0 })
	if i < 0 {
		return text
	}
	return text[:max(i, 1)]
}

func send(ctx context.Context, remote *portal.Remote, target desktop.Window, piece []rune, proceed func() error) error {
	if key := pressed[piece[0]]; key != 0 {
		if err := proceed(); err != nil {
			return err
		}
		return tap(1, key)
	}
	unread := remote.Served()
	if err := errors.Join(remote.Lend(ctx, string(piece)), proceed()); err != nil {
		return err
	}
	chord := []uint32{shift, insert}
	if target.IsTerminal() {
		chord = []uint32{control, shift, 'v'}
	}
	before := remote.Served()
	taken := func() bool { return remote.Served() > before }
	if err := tap(1, chord...); err != nil {
		return errors.Join(replies.Say("not_taken").Err(), err)
	}
	if before-unread > managersReads() { // Qt's programs may read a copy as it comes, and then paste from their own memory
		desktop.Await(ctx, earlyReadTime, taken)
	} else if !desktop.Await(ctx, pasteTimeout, taken) {
		return replies.Say("not_taken").Err()
	}
	return nil
}

// managersReads is how often the desktop itself reads a text that is lent: GNOME takes a copy, and Klipper is told not to.
func managersReads() int {
	if kwin.IsRunning() {
		return 0
	}
	return 1
}

// keepClipboard returns what puts its text or picture back. A password is not kept.
func keepClipboard(ctx context.Context, remote *portal.Remote) (restore func()) {
	kind, types := portal.Text, remote.Types()
	if !slices.Contains(types, kind) && len(types) > 0 {
		kind = types[max(0, slices.Index(types, "image/png"))]
	}
	var data []byte
	if len(types) > 0 && !slices.Contains(types, portal.Concealed) {
		data, _ = remote.Paste(kind) // what cannot be read cannot be kept
	}
	return func() { _ = remote.Copy(context.WithoutCancel(ctx), kind, data) } // the typing has reported a session that ended
}

// Focus goes through the windows in the order of their last use, since Wayland lets no program raise another's.
func (d *backEnd) Focus(w desktop.Window) error {
	ctx, key := context.Background(), uint32(tab)
	if IsGnome() {
		key = escape // its Alt+Tab goes by programs
	}
	windows, err := d.Windows()
	if !slices.ContainsFunc(windows, func(other desktop.Window) bool { return other.ID == w.ID }) {
		return errors.Join(replies.Say("gone").Err(), err)
	}
	for steps := 1; steps <= len(windows) && err == nil; steps++ {
		err = tap(steps, alt, key)
		if desktop.Await(ctx, 500*time.Millisecond, func() bool { return d.FocusedID() == w.ID }) {
			return nil
		}
	}
	return errors.Join(replies.Say("unreached").Err(), err)
}

func (d *backEnd) sendTo(w desktop.Window, keysyms ...uint32) error {
	if err := desktop.Ready(context.Background(), d, w); err != nil {
		return err
	}
	return tap(1, keysyms...)
}

func (d *backEnd) AskToClose(w desktop.Window) error { return d.sendTo(w, alt, f4) }

func (d *backEnd) Arrange(w desktop.Window, layout desktop.Layout) error {
	gnomeKeys := map[desktop.Layout]uint32{desktop.Minimise: 'h', desktop.Maximise: up, desktop.LeftHalf: left, desktop.RightHalf: right}
	return d.sendTo(w, super, gnomeKeys[layout])
}

// StepWorkspace implements desktop.Spaces, as does MoveToMonitor, by GNOME's keys.
func (*backEnd) StepWorkspace(forward bool) error {
	return tap(1, super, map[bool]uint32{false: pageUp, true: pageDown}[forward])
}

// MoveToMonitor goes by the side that the window is on, since Monitors gives them all as one.
func (d *backEnd) MoveToMonitor(w desktop.Window) error {
	isOnTheRight := desktop.Centre(w.Bounds).X > desktop.Centre(desktop.Bounds(d)).X
	return d.sendTo(w, super, shift, map[bool]uint32{false: right, true: left}[isOnTheRight])
}
