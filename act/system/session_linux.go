package system

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"jarvis/internal/base/child"
	"jarvis/internal/os/bus"
)

// answerTime is how long another program may take to answer.
const answerTime = 3 * time.Second

func pactl(ctx context.Context, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	cmd := exec.Command("pactl", slices.Insert(args, 1, "@DEFAULT_SINK@")...)
	cmd.Env = append(os.Environ(), "LC_ALL=C")
	out, err := child.Output(ctx, cmd)
	if errors.Is(err, exec.ErrNotFound) {
		return "", errors.New("the volume needs pactl; install the package pulseaudio-utils")
	} else if err != nil {
		return "", fmt.Errorf("the volume needs PulseAudio or PipeWire running, with a speaker (%w)", err)
	}
	return string(out), nil
}

var percentage = regexp.MustCompile(`(\d+)%`)

func readLoudness(ctx context.Context) (l loudness, err error) {
	volume, err := pactl(ctx, "get-sink-volume")
	if err != nil {
		return l, err
	}
	for _, channel := range percentage.FindAllStringSubmatch(volume, -1) {
		percent, _ := strconv.Atoi(channel[1])
		l.Percent = max(l.Percent, percent)
	}
	mute, err := pactl(ctx, "get-sink-mute")
	l.Muted = strings.Contains(mute, "yes")
	return l, err
}

func setLoudness(ctx context.Context, l loudness) error {
	_, err := pactl(ctx, "set-sink-volume", fmt.Sprint(l.Percent, "%"))
	if err == nil {
		_, err = pactl(ctx, "set-sink-mute", strconv.FormatBool(l.Muted))
	}
	return err
}

// controlMedia pauses every player that is playing. Any other action goes to one: the one that is playing, else one that is paused.
func controlMedia(ctx context.Context, action string) error {
	const prefix, path, player = "org.mpris.MediaPlayer2.", "/org/mpris/MediaPlayer2", "org.mpris.MediaPlayer2.Player"
	conn, err := bus.Session()
	if err != nil {
		return fmt.Errorf("no player can be reached, since %w", err)
	}
	ctx, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	var names []string
	if err := conn.BusObject().CallWithContext(ctx, "org.freedesktop.DBus.ListNames", 0).Store(&names); err != nil {
		return err
	}
	players := map[string][]string{}
	for _, name := range names {
		var status string
		if strings.HasPrefix(name, prefix) && conn.Object(name, path).CallWithContext(ctx, "org.freedesktop.DBus.Properties.Get", 0, player, "PlaybackStatus").Store(&status) == nil {
			players[status] = append(players[status], name)
		}
	}
	chosen := slices.Concat(players["Playing"], players["Paused"], players["Stopped"])
	if len(chosen) == 0 {
		return errors.New("no music or video player is running")
	}
	if chosen = chosen[:1]; action == "pause" && len(players["Playing"]) > 0 {
		chosen = players["Playing"]
	}
	for _, name := range chosen {
		err = errors.Join(err, conn.Object(name, path).CallWithContext(ctx, player+"."+strings.ToUpper(action[:1])+action[1:], 0).Err)
	}
	return err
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
	if id := os.Getenv("XDG_SESSION_ID"); id != "" && child.Run(ctx, exec.Command("loginctl", "lock-session", "--", id)) == nil {
		return nil
	}
	return errors.New("this desktop runs no screen locker; install one, such as xfce4-screensaver")
}
