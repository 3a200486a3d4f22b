package portal

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"sync"
	"syscall"
	"time"

	"github.com/godbus/dbus/v5"

	"jarvis/internal/os/kwin"
)

// Text is the type of plain text on the clipboard, and Concealed marks what no history is to keep.
const Text, Concealed = "text/plain;charset=utf-8", "x-kde-passwordManagerHint"

// usualTypes are tried where the desktop has not said what the clipboard holds.
var usualTypes = []string{Concealed, Text, "image/png", "text/uri-list", "text/plain", "text/html"}

type clipboard struct {
	mu     sync.Mutex
	types  []string
	known  bool // the desktop has told of the types, which Plasma does only when they change
	ours   bool
	data   []byte
	served int
}

// watch follows the clipboard, and ends the connection with the session, which the user can stop at any time.
func (r *Remote) watch() {
	signals := make(chan *dbus.Signal, 64)
	r.conn.Signal(signals)
	_ = r.conn.AddMatchSignal(dbus.WithMatchSender(service)) // they are sent to this connection by name in any case
	r.call("Clipboard.RequestClipboard", values{})           // without that portal, its later calls fail and say so
	go func() {
		for signal := range signals {
			r.take(signal)
		}
	}()
}

func (r *Remote) take(signal *dbus.Signal) {
	var session dbus.ObjectPath
	switch signal.Name {
	case prefix + "Session.Closed":
		r.conn.Close()
	case prefix + "Clipboard.SelectionOwnerChanged":
		var change values
		if dbus.Store(signal.Body, &session, &change) == nil {
			r.clipboard.changeOwner(change)
		}
	case prefix + "Clipboard.SelectionTransfer":
		var kind string
		var serial uint32
		if dbus.Store(signal.Body, &session, &kind, &serial) == nil {
			go r.serve(kind, serial)
		}
	}
}

func (c *clipboard) changeOwner(change values) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.types, c.known = typesIn(change["mime_types"]), true
	c.ours, _ = change["session_is_owner"].Value().(bool)
}

// typesIn takes a list of types also where GNOME has wrapped it in a structure.
func typesIn(v dbus.Variant) []string {
	if wrapped, is := v.Value().([]any); is && len(wrapped) == 1 {
		v = variant(wrapped[0])
	}
	types, _ := v.Value().([]string)
	return types
}

func pipeOf(call *dbus.Call) (*os.File, error) {
	var fd dbus.UnixFD
	if err := call.Store(&fd); err != nil {
		return nil, err
	}
	err := syscall.SetNonblock(int(fd), true)
	pipe := os.NewFile(uintptr(fd), "clipboard")
	return pipe, cmp.Or(err, pipe.SetDeadline(time.Now().Add(3*time.Second)))
}

func (r *Remote) serve(kind string, serial uint32) {
	c := &r.clipboard
	c.mu.Lock()
	data := c.data
	c.mu.Unlock()
	if kind == Concealed {
		data = []byte("secret")
	}
	pipe, err := pipeOf(r.call("Clipboard.SelectionWrite", serial))
	if err == nil {
		_, err = pipe.Write(data)
		pipe.Close()
	}
	r.call("Clipboard.SelectionWriteDone", serial, err == nil)
	c.mu.Lock()
	defer c.mu.Unlock()
	if kind != Concealed {
		c.served++
	}
}

// Served counts the times that what Jarvis copied has been read.
func (r *Remote) Served() int {
	r.clipboard.mu.Lock()
	defer r.clipboard.mu.Unlock()
	return r.clipboard.served
}

// Types lists the forms of what the clipboard holds.
func (r *Remote) Types() []string {
	c := &r.clipboard
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.known && kwin.IsRunning() {
		c.types, c.known = r.tryTypes(), true
	}
	return c.types
}

// tryTypes asks for them all at once, since Plasma never answers for one that is not on offer.
func (r *Remote) tryTypes() []string {
	const answerTime = 500 * time.Millisecond
	ctx, cancel := context.WithTimeout(context.Background(), answerTime)
	defer cancel()
	offered := make([]string, len(usualTypes))
	var asking sync.WaitGroup
	for i, kind := range usualTypes {
		asking.Go(func() {
			call := r.conn.Object(service, object).CallWithContext(ctx, prefix+"Clipboard.SelectionRead", 0, r.session, kind)
			if pipe, err := pipeOf(call); err == nil {
				offered[i] = kind
				go func() { // a writer whose pipe is closed may die of that
					_, _ = io.Copy(io.Discard, pipe)
					pipe.Close()
				}()
			}
		})
	}
	asking.Wait()
	return slices.DeleteFunc(offered, func(kind string) bool { return kind == "" })
}

// holdsOnlyCopy reports whether the clipboard would be emptied with the session, as on a Plasma whose Klipper is off.
func (r *Remote) holdsOnlyCopy() bool {
	r.clipboard.mu.Lock()
	isOurs := r.clipboard.ours && len(r.clipboard.data) > 0
	r.clipboard.mu.Unlock()
	return isOurs && kwin.IsRunning() && r.conn.BusObject().Call("org.freedesktop.DBus.GetNameOwner", 0, "org.kde.klipper").Err != nil
}

// Paste reads the clipboard in one of its types.
func (r *Remote) Paste(kind string) ([]byte, error) {
	r.clipboard.mu.Lock()
	ours, data := r.clipboard.ours, r.clipboard.data
	r.clipboard.mu.Unlock()
	if ours {
		return data, nil
	}
	pipe, err := pipeOf(r.call("Clipboard.SelectionRead", kind))
	if err != nil {
		return nil, err
	}
	defer pipe.Close()
	data, err = io.ReadAll(io.LimitReader(pipe, 64<<20))
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return nil, replies.Say("clipboard_silent").Err()
	}
	return data, err
}

// Copy puts data on the clipboard, and waits a moment for the desktop's clipboard manager to take its own copy.
func (r *Remote) Copy(ctx context.Context, kind string, data []byte) error {
	return r.offer(ctx, data, kind)
}

// Lend is Copy for a text that is only on its way into a window, and so is kept out of Klipper's history.
func (r *Remote) Lend(ctx context.Context, text string) error {
	if kwin.IsRunning() {
		return r.offer(ctx, []byte(text), Text, Concealed)
	}
	return r.offer(ctx, []byte(text), Text)
}

func (r *Remote) offer(ctx context.Context, data []byte, types ...string) error {
	if types[0] == Text {
		types = append(types, "text/plain", "UTF8_STRING")
	}
	c := &r.clipboard
	c.mu.Lock()
	before := c.served
	c.data, c.ours, c.known, c.types = slices.Clone(data), true, true, types
	c.mu.Unlock()
	if err := r.call("Clipboard.SetSelection", values{"mime_types": variant(types)}).Err; err != nil {
		return errors.Join(replies.Say("clipboard_not_shared").Err(), err)
	}
	looks := 50
	if slices.Contains(types, Concealed) { // no manager will come, and it has only to reach the window
		looks = 10
	}
	for i := 0; i < looks && r.Served() == before && ctx.Err() == nil; i++ {
		time.Sleep(10 * time.Millisecond)
	}
	return nil
}
