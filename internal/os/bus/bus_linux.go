// Package bus is the connection to the desktop's session bus.
package bus

import (
	"errors"
	"strings"
	"sync"

	"github.com/godbus/dbus/v5"
)

var (
	mu     sync.Mutex
	shared *dbus.Conn
)

// Session returns the shared connection. Unlike the library's own, it never starts a bus where there is none.
func Session() (*dbus.Conn, error) {
	mu.Lock()
	defer mu.Unlock()
	if shared != nil && shared.Connected() {
		return shared, nil
	}
	conn, err := Private()
	shared = conn
	return conn, err
}

// Private returns a connection of the caller's own.
func Private() (*dbus.Conn, error) {
	conn, err := dbus.SessionBusPrivateNoAutoStartup(dbus.WithSignalHandler(dbus.NewSequentialSignalHandler()))
	if err != nil {
		return nil, replies.Say("absent").Err()
	}
	err = conn.Auth(nil)
	if err == nil {
		err = conn.Hello()
	}
	if err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return conn, nil
}

// Path is the object that by custom goes with a service's name.
func Path(name string) dbus.ObjectPath {
	return dbus.ObjectPath("/" + strings.ReplaceAll(name, ".", "/"))
}
