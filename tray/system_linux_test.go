package tray

import (
	"fmt"
	"os"
	"os/exec"
	"testing"

	"jarvis/internal/os/bus"
)

// systray starts once in a process, so the test runs itself again, on a bus of its own.
func TestTheIconIsOnTheBusBeforeItIsDrawn(t *testing.T) {
	const onOwnBus = "JARVIS_TEST_OWN_BUS"
	if os.Getenv(onOwnBus) == "" {
		again := exec.Command("dbus-run-session", "--", os.Args[0], "-test.run=^"+t.Name()+"$")
		if again.Err != nil {
			t.Skip("it needs the package dbus:", again.Err)
		}
		again.Env = append(os.Environ(), onOwnBus+"=1")
		if out, err := again.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		return
	}
	conn, err := bus.Session()
	if err != nil {
		t.Fatal(err)
	}
	icon := conn.Object(fmt.Sprintf("org.kde.StatusNotifierItem-%d-1", os.Getpid()), "/StatusNotifierItem")
	var id string
	withIcon(func() { err = icon.StoreProperty("org.kde.StatusNotifierItem.Id", &id) })
	if err != nil || id != "Jarvis" {
		t.Errorf("the icon's id is %q: %v", id, err)
	}
}
