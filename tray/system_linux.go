package tray

import (
	"errors"

	"fyne.io/systray"
	"github.com/godbus/dbus/v5"

	"jarvis/internal/os/bus"
)

// mnemonic marks a menu item's shortcut letter, unless it is doubled.
const mnemonic = "_"

// hasButtons says whether a notice can.
const hasButtons = true

func iconFile(png []byte) []byte { return png }

// canStart guards systray, which panics without a session bus.
func canStart() bool {
	_, err := bus.Session()
	return err == nil
}

// withIcon keeps the icon while work runs. systray.Run would begin the work while the icon is still being put on the bus,
// and a picture that is set just then is lost.
func withIcon(work func()) {
	start, end := systray.RunWithExternalLoop(nil, nil)
	systray.SetTitle("Jarvis") // also the id by which a panel remembers the icon's place
	start()
	defer end()
	work()
}

// Available says why no icon can be seen, if none can.
func Available() error {
	conn, err := bus.Session()
	if err != nil {
		return err
	}
	watcher := conn.Object("org.kde.StatusNotifierWatcher", "/StatusNotifierWatcher")
	if watcher.Call("org.freedesktop.DBus.Peer.Ping", dbus.FlagNoAutoStart).Err != nil {
		return errors.New("no panel here shows tray icons; " +
			"on GNOME, add the extension “AppIndicator and KStatusNotifierItem Support” (gnome-shell-extension-appindicator)")
	}
	return nil
}
