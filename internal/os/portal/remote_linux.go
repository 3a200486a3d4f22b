package portal

import (
	"context"
	"errors"
	"image"
	"os"
	"sync"
	"time"

	"github.com/godbus/dbus/v5"

	"jarvis/internal/base/atomicfile"
	"jarvis/internal/base/home"
	"jarvis/internal/os/bus"
	"jarvis/internal/os/kwin"
)

// linger is how long an unused session stays open. While it is, the desktop shows that it is being shared.
const linger = 30 * time.Second

// Remote is a session of the RemoteDesktop portal, with the clipboard.
type Remote struct {
	conn      *dbus.Conn
	session   dbus.ObjectPath
	streams   []stream
	closer    *time.Timer
	clipboard clipboard
}

type stream struct {
	Node   uint32
	Values values
}

func (s stream) area() image.Rectangle {
	var position, size struct{ X, Y int32 }
	for key, into := range map[string]*struct{ X, Y int32 }{"position": &position, "size": &size} {
		if s.Values[key].Value() != nil {
			_ = s.Values[key].Store(into) // no area is then in it
		}
	}
	return image.Rect(0, 0, int(size.X), int(size.Y)).Add(image.Pt(int(position.X), int(position.Y)))
}

var shared struct {
	sync.Mutex
	remote  *Remote
	refusal error
}

// OpenRemote returns the session, and asks for consent if that is not remembered. After a refusal it does not ask again.
func OpenRemote(ctx context.Context) (*Remote, error) {
	shared.Lock()
	defer shared.Unlock()
	if r := shared.remote; r != nil && r.conn.Connected() {
		r.closer.Reset(linger)
		return r, nil
	}
	if shared.refusal != nil {
		return nil, shared.refusal
	}
	conn, err := bus.Private()
	if err != nil {
		return nil, err
	}
	r := &Remote{conn: conn}
	if err := r.start(ctx); err != nil {
		conn.Close()
		if errors.Is(err, ErrRefused) {
			shared.refusal = replies.Say("remote_refused").Because(err).Err()
			return nil, shared.refusal
		}
		return nil, err
	}
	r.closer = time.AfterFunc(linger, r.closeUnlessNeeded)
	shared.remote = r
	return r, nil
}

func (r *Remote) closeUnlessNeeded() {
	shared.Lock()
	defer shared.Unlock()
	if r.conn.Connected() && r.holdsOnlyCopy() {
		r.closer.Reset(linger)
		return
	}
	r.conn.Close()
}

func (r *Remote) start(ctx context.Context) error {
	h, err := home.Open()
	if err != nil {
		return err
	}
	r.session, err = createSession(ctx, r.conn, "RemoteDesktop")
	if err != nil {
		return err
	}
	if err := r.choose(ctx, h.Consent()); err != nil {
		return err
	}
	r.watch()
	results, err := request(ctx, r.conn, "RemoteDesktop.Start", values{}, r.session, "")
	if err != nil {
		return err
	}
	if granted, _ := results["devices"].Value().(uint32); granted == 0 {
		return ErrRefused
	}
	if results["streams"].Value() != nil {
		err = results["streams"].Store(&r.streams)
	}
	token, _ := results["restore_token"].Value().(string)
	return errors.Join(err, atomicfile.Write(h.Consent(), []byte(token)), r.settle())
}

// choose names what the session is to reach, with the token of an earlier consent if the file holds one.
func (r *Remote) choose(ctx context.Context, consentFile string) error {
	const keyboardAndPointer, untilRevoked, monitors = uint32(3), uint32(2), uint32(1)
	devices := values{"types": variant(keyboardAndPointer), "persist_mode": variant(untilRevoked)}
	if token, _ := os.ReadFile(consentFile); len(token) > 0 {
		devices["restore_token"] = variant(string(token))
	}
	if _, err := request(ctx, r.conn, "RemoteDesktop.SelectDevices", devices, r.session); err != nil {
		return errors.Join(err, os.RemoveAll(consentFile)) // the token may be what is wrong
	}
	if kwin.IsRunning() { // which says where the pointer is, for MoveBy
		return nil
	}
	// The pointer can be placed only within a stream. No picture is ever read from it.
	sources := values{"types": variant(monitors), "multiple": variant(true)}
	_, err := request(ctx, r.conn, "ScreenCast.SelectSources", sources, r.session)
	return err
}

// settle spends the first key of a session, which is lost, and lets the dialog give the focus back.
func (r *Remote) settle() error {
	const shift = 0xffe1
	err := errors.Join(r.Key(shift, true), r.Key(shift, false))
	time.Sleep(400 * time.Millisecond)
	return err
}

func (r *Remote) call(method string, args ...any) *dbus.Call {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	return r.conn.Object(service, object).CallWithContext(ctx, prefix+method, 0, append([]any{r.session}, args...)...)
}

func state(down bool) uint32 {
	if down {
		return 1
	}
	return 0
}

// Key presses or releases a key. One that the layout lacks is dropped silently.
func (r *Remote) Key(keysym uint32, down bool) error {
	return r.call("RemoteDesktop.NotifyKeyboardKeysym", values{}, int32(keysym), state(down)).Err
}

// Button presses or releases one, by its evdev code.
func (r *Remote) Button(code int32, down bool) error {
	return r.call("RemoteDesktop.NotifyPointerButton", values{}, code, state(down)).Err
}

// Scroll turns the wheel; positive is down.
func (r *Remote) Scroll(clicks int) error {
	return r.call("RemoteDesktop.NotifyPointerAxisDiscrete", values{}, uint32(0), int32(clicks)).Err
}

// MoveBy moves the pointer from where it is.
func (r *Remote) MoveBy(by image.Point) error {
	return r.call("RemoteDesktop.NotifyPointerMotion", values{}, float64(by.X), float64(by.Y)).Err
}

// Move places the pointer.
func (r *Remote) Move(to image.Point) error {
	for _, s := range r.streams {
		if to.In(s.area()) {
			at := to.Sub(s.area().Min)
			return r.call("RemoteDesktop.NotifyPointerMotionAbsolute", values{}, s.Node, float64(at.X), float64(at.Y)).Err
		}
	}
	return replies.Say("screen_not_shared").Err()
}
