package mixer

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/godbus/dbus/v5"

	"jarvis/internal/base/child"
	"jarvis/internal/os/bus"
)

const (
	lowering = 0.55 // PulseAudio's levels are cubic, so this is 16 dB
	full     = 65536
)

func output(ctx context.Context, program string, args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	cmd := exec.Command(program, args...)
	cmd.Env = append(os.Environ(), "LC_ALL=C")
	return child.Output(ctx, cmd)
}

// item is a stream or a device, as pactl lists it.
type item struct {
	Index, Sink, Source int
	Name                string
	Corked              bool
	ChannelMap          string `json:"channel_map"`
	Resampling          string `json:"resample_method"`
	Volume              map[string]struct{ Value float64 }
	Properties          struct {
		Program string `json:"application.name"`
		PID     string `json:"application.process.id"`
	}
}

func list(ctx context.Context, kind string) (items []item, err error) {
	data, err := output(ctx, "pactl", "--format=json", "list", kind)
	if err != nil {
		return nil, err
	}
	return items, json.Unmarshal(data, &items)
}

func (i item) stream() stream {
	s := stream{ID: strconv.Itoa(i.Index), Program: i.Properties.Program}
	for channel := range strings.SplitSeq(i.ChannelMap, ",") {
		s.Levels = append(s.Levels, i.Volume[channel].Value/full)
	}
	return s
}

func (i item) isOthers(own int) bool {
	return !i.Corked && i.Properties.PID != "" && i.Properties.PID != strconv.Itoa(own)
}

func streams(ctx context.Context) (all []stream, err error) {
	items, err := list(ctx, "sink-inputs")
	for _, i := range items {
		all = append(all, i.stream())
	}
	return all, err
}

func isDefault(ctx context.Context, kind string, device item) bool {
	name, _ := output(ctx, "pactl", "get-default-"+kind) // without it, none is
	return strings.TrimSpace(string(name)) == device.Name
}

// playing lists what other programs play on the default speaker.
func playing(ctx context.Context, own int) (all []stream, err error) {
	items, err := list(ctx, "sink-inputs")
	if items = slices.DeleteFunc(items, func(i item) bool { return !i.isOthers(own) }); len(items) == 0 {
		return nil, err
	}
	sinks, err := list(ctx, "sinks")
	for _, i := range items {
		if slices.ContainsFunc(sinks, func(sink item) bool { return sink.Index == i.Sink && isDefault(ctx, "sink", sink) }) {
			all = append(all, i.stream())
		}
	}
	return all, err
}

func setLevels(id string, levels []float64) error {
	args := []string{"set-sink-input-volume", id}
	for _, level := range levels {
		args = append(args, fmt.Sprintf("%.0f", level*full))
	}
	_, err := output(context.Background(), "pactl", args...)
	return err
}

// recording passes over level meters, and over programs that record what a speaker plays.
func recording(ctx context.Context, own int) bool {
	items, _ := list(ctx, "source-outputs")
	if items = slices.DeleteFunc(items, func(i item) bool { return !i.isOthers(own) || i.Resampling == "peaks" }); len(items) == 0 {
		return false
	}
	sources, _ := list(ctx, "sources")
	return slices.ContainsFunc(sources, func(source item) bool {
		return slices.ContainsFunc(items, func(i item) bool { return i.Source == source.Index }) &&
			(!strings.HasSuffix(source.Name, ".monitor") || isDefault(ctx, "source", source))
	})
}

func doNotDisturb(ctx context.Context) bool {
	if conn, err := bus.Session(); err == nil {
		const notices = "org.freedesktop.Notifications"
		for owner, property := range map[string]string{notices: "Inhibited", "org.dunstproject.cmd0": "paused"} { // KDE's and dunst's
			var on bool
			call := conn.Object(notices, bus.Path(notices)).CallWithContext(ctx, "org.freedesktop.DBus.Properties.Get", dbus.FlagNoAutoStart, owner, property)
			if call.Store(&on) == nil && on {
				return true
			}
		}
	}
	var answer []byte
	switch desktop := os.Getenv("XDG_CURRENT_DESKTOP"); {
	case strings.Contains(desktop, "GNOME"):
		answer, _ = output(ctx, "gsettings", "get", "org.gnome.desktop.notifications", "show-banners")
		return strings.HasPrefix(string(answer), "false")
	case strings.Contains(desktop, "XFCE"):
		answer, _ = output(ctx, "xfconf-query", "--channel", "xfce4-notifyd", "--property", "/do-not-disturb")
	}
	return strings.HasPrefix(string(answer), "true")
}
