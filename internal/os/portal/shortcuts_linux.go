package portal

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"time"

	"github.com/godbus/dbus/v5"

	"jarvis/internal/os/bus"
)

// Shortcut is a global key.
type Shortcut struct {
	ID, Description string
	Trigger         string // as in "CTRL+ALT+space"; the user may choose another
	Change          func(down bool)
	Lost            func() // the key may still be down, but its release may never come
}

// GNOME repeats a held key, after a delay, and sends no release if the modifiers go up first.
const firstRepeat, nextRepeat = 800 * time.Millisecond, 300 * time.Millisecond

var lastKey atomic.Int64

// KeysMayBeDown reports whether a shortcut was held a moment ago, which is all that Wayland tells of the keyboard.
func KeysMayBeDown() bool { return time.Since(time.Unix(0, lastKey.Load())) < 500*time.Millisecond }

type described struct {
	ID     string
	Values values
}

// WatchShortcuts binds them for an application, tells bound what the user chose for each id, and serves until ctx ends.
func WatchShortcuts(ctx context.Context, application string, shortcuts []Shortcut, bound func(keys map[string]string)) error {
	conn, err := bus.Private() // an id holds for the whole connection
	if err != nil {
		return err
	}
	defer conn.Close()
	conn.Object(service, object).CallWithContext(ctx, "org.freedesktop.host.portal.Registry.Register", 0, application, values{}) // an older portal needs none
	session, err := createSession(ctx, conn, "GlobalShortcuts")
	if err != nil {
		return err
	}
	var list []described
	for _, s := range shortcuts {
		list = append(list, described{s.ID, values{"description": variant(s.Description), "preferred_trigger": variant(s.Trigger)}})
	}
	results, err := request(ctx, conn, "GlobalShortcuts.BindShortcuts", values{}, session, list, "")
	if list = nil; results["shortcuts"].Value() == nil || results["shortcuts"].Store(&list) != nil || len(list) == 0 { // GNOME reports a failure also when it has worked
		return cmp.Or(err, errors.New("no key was bound"))
	}
	signals, keys := make(chan *dbus.Signal, 256), map[string]string{}
	if err := conn.AddMatchSignal(dbus.WithMatchInterface(prefix + "GlobalShortcuts")); err != nil {
		return err
	}
	conn.Signal(signals)
	for _, s := range list {
		text, _ := s.Values["trigger_description"].Value().(string)
		keys[s.ID] = strings.NewReplacer("Press ", "", "<Control>", "Ctrl+", "<Primary>", "Ctrl+", "<", "", ">", "+", "space", "Space").Replace(text)
	}
	bound(keys)
	return follow(ctx, signals, shortcuts)
}

func follow(ctx context.Context, signals <-chan *dbus.Signal, shortcuts []Shortcut) error {
	var held Shortcut
	var silence <-chan time.Time // set while a key counts as down
	for repeated := false; ; {
		select {
		case <-ctx.Done():
			return nil
		case <-silence:
			if silence = nil; repeated {
				held.Change(false)
			} else {
				held.Lost()
			}
		case signal, open := <-signals:
			if !open {
				return errors.New("the session bus has gone")
			}
			for _, s := range shortcuts {
				if len(signal.Body) < 2 || signal.Body[1] != s.ID {
					continue
				}
				switch lastKey.Store(time.Now().UnixNano()); {
				case strings.HasSuffix(signal.Name, ".Deactivated"):
					silence = nil
					s.Change(false)
				case silence != nil && s.ID == held.ID:
					silence, repeated = time.After(nextRepeat), true
				default:
					held, silence, repeated = s, time.After(firstRepeat), false
					s.Change(true)
				}
			}
		}
	}
}
