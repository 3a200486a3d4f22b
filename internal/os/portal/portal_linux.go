// Package portal speaks to the desktop portals, through which a Wayland desktop lets a program see and work it.
package portal

import (
	"context"
	"crypto/rand"
	"strings"
	"time"

	"github.com/godbus/dbus/v5"

	"jarvis/internal/os/bus"
)

const (
	service = "org.freedesktop.portal.Desktop"
	object  = "/org/freedesktop/portal/desktop"
	prefix  = "org.freedesktop.portal."
	// patience is how long a consent dialog may stay open.
	patience = 2 * time.Minute
)

// ErrRefused means that the user has said no in the desktop's own dialog.
var ErrRefused = replies.Say("refused").Err()

var errBusGone, errNotAllowed = replies.Say("bus_gone").Err(), replies.Say("not_allowed").Err()

// values are a portal's options or results.
type values = map[string]dbus.Variant

var variant = dbus.MakeVariant

// Has reports whether the desktop has a portal, such as "Screenshot".
func Has(name string) bool {
	conn, err := bus.Session()
	if err != nil {
		return false
	}
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second) // the first call starts the service
	defer cancel()
	return conn.Object(service, object).CallWithContext(ctx, "org.freedesktop.DBus.Properties.Get", 0, prefix+name, "version").Err == nil
}

// request calls a method whose result comes later, in a signal. Its results are returned with a failure too.
func request(ctx context.Context, conn *dbus.Conn, method string, options values, args ...any) (results values, err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	token := rand.Text()
	handle := dbus.ObjectPath(object + "/request/" + strings.ReplaceAll(conn.Names()[0][1:], ".", "_") + "/" + token)
	if err := conn.AddMatchSignal(dbus.WithMatchObjectPath(handle)); err != nil {
		return nil, err
	}
	defer conn.RemoveMatchSignal(dbus.WithMatchObjectPath(handle)) //nolint:errcheck // it goes with the connection in any case
	signals := make(chan *dbus.Signal, 64)
	conn.Signal(signals)
	defer conn.RemoveSignal(signals)
	options["handle_token"] = variant(token)
	if err := conn.Object(service, object).CallWithContext(ctx, prefix+method, 0, append(args, options)...).Err; err != nil {
		return nil, replies.Say("not_taken").Text("method", method).Because(err).Err()
	}
	for {
		select {
		case <-ctx.Done():
			conn.Object(service, handle).Call(prefix+"Request.Close", dbus.FlagNoReplyExpected)
			return nil, replies.Say("unanswered").Err()
		case signal, open := <-signals:
			if !open {
				return nil, errBusGone
			}
			var response uint32
			if signal.Path == handle && dbus.Store(signal.Body, &response, &results) == nil {
				return results, failureOf(response)
			}
		}
	}
}

func failureOf(response uint32) error {
	const succeeded, cancelled = 0, 1
	switch response {
	case succeeded:
		return nil
	case cancelled:
		return ErrRefused
	}
	return errNotAllowed
}

func createSession(ctx context.Context, conn *dbus.Conn, portal string) (dbus.ObjectPath, error) {
	results, err := request(ctx, conn, portal+".CreateSession", values{"session_handle_token": variant(rand.Text())})
	handle, _ := results["session_handle"].Value().(string)
	return dbus.ObjectPath(handle), err
}

// register names the application for the whole of a connection. That fails on an older portal, and for one with no
// desktop entry; the portal then goes by how the process was started.
func register(ctx context.Context, conn *dbus.Conn, application string) {
	conn.Object(service, object).CallWithContext(ctx, "org.freedesktop.host.portal.Registry.Register", 0, application, values{})
}
