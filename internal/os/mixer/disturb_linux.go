package mixer

import (
	"context"
	"os"
	"os/exec"
	"strings"

	"github.com/godbus/dbus/v5"

	"jarvis/internal/base/child"
	"jarvis/internal/os/bus"
)

func doNotDisturb(ctx context.Context) bool {
	switch desktop := os.Getenv("XDG_CURRENT_DESKTOP"); {
	case noticesPaused(ctx):
		return true
	case strings.Contains(desktop, "GNOME"):
		return setting(ctx, "gsettings", "get", "org.gnome.desktop.notifications", "show-banners") == "false"
	case strings.Contains(desktop, "XFCE"):
		return setting(ctx, "xfconf-query", "--channel", "xfce4-notifyd", "--property", "/do-not-disturb") == "true"
	}
	return false
}

// noticesPaused asks for KDE's switch and for dunst's.
func noticesPaused(ctx context.Context) bool {
	const notices, get = "org.freedesktop.Notifications", "org.freedesktop.DBus.Properties.Get"
	conn, err := bus.Session()
	if err != nil {
		return false
	}
	server := conn.Object(notices, bus.Path(notices))
	for owner, name := range map[string]string{notices: "Inhibited", "org.dunstproject.cmd0": "paused"} {
		var on bool
		err := server.CallWithContext(ctx, get, dbus.FlagNoAutoStart, owner, name).Store(&on)
		if err == nil && on {
			return true
		}
	}
	return false
}

// setting is what a program prints. It is empty if that fails.
func setting(ctx context.Context, program string, args ...string) string {
	cmd := exec.Command(program, args...)
	cmd.Env = append(os.Environ(), "LC_ALL=C")
	answer, _ := child.Output(ctx, cmd)
	return strings.TrimSpace(string(answer))
}
