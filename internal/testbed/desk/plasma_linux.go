package desk

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/godbus/dbus/v5"
)

//go:embed plasma.sh
var plasmaScript string

// StartPlasma returns a headless KWin with Plasma's portal, once Plasma has been installed. Its consent dialogs are accepted.
func StartPlasma() (*Desk, error) { return start((*Desk).bootPlasma) }

func (d *Desk) bootPlasma(runtimeDir string) error {
	d.Env = append(d.Env, "XDG_CURRENT_DESKTOP=KDE", "KDE_SESSION_VERSION=6", "QT_QUICK_BACKEND=software")
	editor := editor{program: "kwrite", id: "org.kde.kwrite"}
	if err := d.bootWayland(Plasma, plasmaScript, editor, "wl-copy", "wl-paste"); err != nil {
		return err
	}
	if err := d.retry("test", "-s", filepath.Join(runtimeDir, "xwayland")); err != nil {
		log, _ := os.ReadFile(filepath.Join(runtimeDir, "plasma.log"))
		return fmt.Errorf("%w\n%s", err, log[max(0, len(log)-2000):])
	}
	person, err := newPlasmaPerson(d.Bus)
	if err == nil {
		d.seat(person)
	}
	return err
}

// newPlasmaPerson has keys from the portal's back end, as an application that is allowed them beforehand.
func newPlasmaPerson(address string) (*Person, error) {
	const (
		name, remote     = "person", "org.freedesktop.impl.portal.RemoteDesktop."
		store            = "org.freedesktop.impl.portal.PermissionStore"
		request, session = dbus.ObjectPath("/person/request"), dbus.ObjectPath("/person/session")
		keyboard         = uint32(1)
	)
	bus, err := dbus.Connect(address)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	type options = map[string]dbus.Variant
	portal := bus.Object("org.freedesktop.impl.portal.desktop.kde", "/org/freedesktop/portal/desktop")
	permissions := bus.Object(store, "/org/freedesktop/impl/portal/PermissionStore")
	err = errors.Join(
		permissions.CallWithContext(ctx, store+".SetPermission", 0, "kde-authorized", true, "remote-desktop", name, []string{"yes"}).Err,
		portal.CallWithContext(ctx, remote+"CreateSession", 0, request, session, name, options{}).Err,
		portal.CallWithContext(ctx, remote+"SelectDevices", 0, request, session, name, options{"types": dbus.MakeVariant(keyboard)}).Err,
		portal.CallWithContext(ctx, remote+"Start", 0, request, session, name, "", options{}).Err,
	)
	key := func(keysym uint32, down bool) {
		portal.Call(remote+"NotifyKeyboardKeysym", 0, session, options{}, int32(keysym), map[bool]uint32{true: 1}[down])
	}
	return &Person{bus: bus, key: key, askers: []string{"xdg-desktop-portal-kde"}}, err
}
