package system

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/godbus/dbus/v5"

	"jarvis/internal/base/child"
	"jarvis/internal/os/bus"
)

// answerTime is how long another program may take to answer.
const answerTime = 3 * time.Second

var noSpeaker = replies.Say("volume.no_server")

// The names of MPRIS.
const (
	playerPrefix    = "org.mpris.MediaPlayer2."
	playerPath      = "/org/mpris/MediaPlayer2"
	playerInterface = "org.mpris.MediaPlayer2.Player"
	getProperty     = "org.freedesktop.DBus.Properties.Get"
)

func controlMedia(ctx context.Context, action string) error {
	conn, err := bus.Session()
	if err != nil {
		return replies.Say("media.no_bus").Because(err).Err()
	}
	ctx, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	players, err := playersByStatus(ctx, conn)
	if err != nil {
		return err
	}
	chosen := playersFor(action, players)
	if len(chosen) == 0 {
		return replies.Say("media.no_player").Err()
	}
	method := playerInterface + "." + strings.ToUpper(action[:1]) + action[1:]
	for _, name := range chosen {
		err = errors.Join(err, conn.Object(name, playerPath).CallWithContext(ctx, method, 0).Err)
	}
	return err
}

func currentTrack(ctx context.Context) (t track, err error) {
	conn, err := bus.Session()
	if err != nil {
		return t, replies.Say("media.no_bus").Because(err).Err()
	}
	ctx, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	players, err := playersByStatus(ctx, conn)
	names := slices.Concat(players["Playing"], players["Paused"])
	if err != nil || len(names) == 0 {
		return t, err
	}
	var metadata map[string]dbus.Variant
	err = conn.Object(names[0], playerPath).CallWithContext(ctx, getProperty, 0, playerInterface, "Metadata").Store(&metadata)
	t.title, _ = metadata["xesam:title"].Value().(string)
	t.album, _ = metadata["xesam:album"].Value().(string)
	artists, _ := metadata["xesam:artist"].Value().([]string)
	t.artist, t.isPaused = strings.Join(artists, ", "), len(players["Playing"]) == 0
	return t, err
}

func playersByStatus(ctx context.Context, conn *dbus.Conn) (map[string][]string, error) {
	var names []string
	if err := conn.BusObject().CallWithContext(ctx, "org.freedesktop.DBus.ListNames", 0).Store(&names); err != nil {
		return nil, err
	}
	players := map[string][]string{}
	for _, name := range names {
		if !strings.HasPrefix(name, playerPrefix) {
			continue
		}
		var status string
		call := conn.Object(name, playerPath).CallWithContext(ctx, getProperty, 0, playerInterface, "PlaybackStatus")
		if call.Store(&status) == nil {
			players[status] = append(players[status], name)
		}
	}
	return players, nil
}

// playersFor pauses every player that is playing. Any other action goes to one: the one that is playing, else one that is paused.
func playersFor(action string, byStatus map[string][]string) []string {
	playing := byStatus["Playing"]
	if action == "pause" && len(playing) > 0 {
		return playing
	}
	all := slices.Concat(playing, byStatus["Paused"], byStatus["Stopped"])
	return all[:min(1, len(all))]
}

func lockScreen(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	if conn, err := bus.Session(); err == nil {
		for _, desktop := range []string{"gnome", "freedesktop", "xfce", "cinnamon", "mate"} {
			name := "org." + desktop + ".ScreenSaver"
			if conn.Object(name, bus.Path(name)).CallWithContext(ctx, name+".Lock", 0).Err == nil {
				return nil
			}
		}
	}
	// Lockers such as xss-lock and light-locker listen to the login manager instead.
	id := os.Getenv("XDG_SESSION_ID")
	if id != "" && child.Run(ctx, exec.Command("loginctl", "lock-session", "--", id)) == nil {
		return nil
	}
	return replies.Say("lock.no_locker").Err()
}
