package e2e

import (
	"fmt"
	"hash/crc32"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"

	"jarvis/internal/testbed/desk"

	"github.com/godbus/dbus/v5"
)

const talkKey = "ctrl+alt+space"

// desks holds the desktop of each test that has needed one, by the test's name.
var desks sync.Map

// screen returns the desktop of a test or of one above it, and starts one if there is none.
func screen(t testing.TB) *desk.Desk {
	for name := t.Name(); name != "."; name = path.Dir(name) {
		if d, started := desks.Load(name); started {
			return d.(*desk.Desk)
		}
	}
	return startDesk(t, desk.Start)
}

func startDesk(t testing.TB, start func() (*desk.Desk, error)) *desk.Desk {
	d, err := start()
	if err != nil {
		t.Fatal(err)
	}
	desks.Store(t.Name(), d)
	t.Cleanup(func() {
		desks.Delete(t.Name())
		d.Close()
	})
	return d
}

// on runs one of the desktop's own programs and returns what it printed.
func on(t testing.TB, name string, args ...string) string {
	t.Helper()
	o := capture(t, screen(t).Command(name, args...))
	if o.code != 0 {
		t.Fatalf("%s %q: %+v", name, args, o)
	}
	return o.out
}

func holdKey(t testing.TB, chord string) (release func()) {
	on(t, "xdotool", "keydown", chord)
	return func() { on(t, "xdotool", "keyup", chord) }
}

func sessionBus(t testing.TB) *dbus.Conn {
	conn, err := dbus.Connect(screen(t).Bus)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	return conn
}

// watchNotices returns a function that waits for a desktop notice with all of the parts.
func watchNotices(t testing.TB) func(parts ...string) {
	conn, calls := sessionBus(t), make(chan *dbus.Message, 1000)
	monitor := conn.BusObject().Call("org.freedesktop.DBus.Monitoring.BecomeMonitor", 0, []string{"member='Notify'"}, uint32(0))
	if monitor.Err != nil {
		t.Fatal(monitor.Err)
	}
	conn.Eavesdrop(calls)
	var notices []string
	return func(parts ...string) {
		t.Helper()
		eventually(t, fmt.Sprintf("a notice with %q", parts), func() bool {
			for len(calls) > 0 {
				notices = append(notices, fmt.Sprint((<-calls).Body))
			}
			return slices.ContainsFunc(notices, func(notice string) bool {
				return !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(notice, part) })
			})
		})
	}
}

// trayIcon is Jarvis's item in the panel.
type trayIcon struct {
	t    testing.TB
	conn *dbus.Conn
	name string
}

func findIcon(t testing.TB) trayIcon {
	icon := trayIcon{t: t, conn: sessionBus(t)}
	eventually(t, "the panel to list the icon", func() bool {
		var items []string
		watcher := icon.conn.Object("org.kde.StatusNotifierWatcher", "/StatusNotifierWatcher")
		watcher.StoreProperty("org.kde.StatusNotifierWatcher.RegisteredStatusNotifierItems", &items)
		return slices.ContainsFunc(items, func(item string) bool {
			icon.name, _, _ = strings.Cut(item, "/")
			return icon.picture() != 0
		})
	})
	return icon
}

// picture is a checksum of the icon's pixels.
func (i trayIcon) picture() uint32 {
	var pixmaps []struct {
		W, H   int32
		Pixels []byte
	}
	i.conn.Object(i.name, "/StatusNotifierItem").StoreProperty("org.kde.StatusNotifierItem.IconPixmap", &pixmaps)
	if len(pixmaps) == 0 {
		return 0
	}
	return crc32.ChecksumIEEE(pixmaps[0].Pixels)
}

// click clicks the item of the menu with this label, as a panel does.
func (i trayIcon) click(label string) {
	i.t.Helper()
	menu := i.conn.Object(i.name, "/StatusNotifierItem/menu")
	eventually(i.t, "the menu item "+label, func() bool {
		var items []struct {
			ID         int32
			Properties map[string]dbus.Variant
		}
		var ids []int32
		for id := range int32(120) {
			ids = append(ids, id)
		}
		menu.Call("com.canonical.dbusmenu.GetGroupProperties", 0, ids, []string{}).Store(&items)
		for _, item := range items {
			if item.Properties["label"].Value() == label && item.Properties["visible"].Value() != false {
				return menu.Call("com.canonical.dbusmenu.Event", 0, item.ID, "clicked", dbus.MakeVariant(""), uint32(0)).Err == nil
			}
		}
		return false
	})
}
