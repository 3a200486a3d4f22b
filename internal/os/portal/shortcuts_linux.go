package portal

import (
	"cmp"
	"context"
	"strings"
	"sync/atomic"
	"time"

	"github.com/godbus/dbus/v5"

	"jarvis/internal/os/bus"
	"jarvis/internal/os/kwin"
)

// Shortcut is a global key.
type Shortcut struct {
	ID, Description string
	Trigger         string // as in "CTRL+ALT+space"; the user may choose another
	Change          func(down bool)
	Lost            func() // the key may still be down, but its release may never come
}

// GNOME repeats a held key, after a delay, and sends no release if the modifiers go up first. Plasma always sends the
// release, and from 6.5 no repeat.
const firstRepeat, nextRepeat = 800 * time.Millisecond, 300 * time.Millisecond

var (
	lastKey atomic.Int64
	isHeld  atomic.Bool
)

// KeysMayBeDown reports whether a shortcut was held a moment ago, which is all that Wayland tells of the keyboard.
func KeysMayBeDown() bool {
	return isHeld.Load() || time.Since(time.Unix(0, lastKey.Load())) < 500*time.Millisecond
}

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
	register(ctx, conn, application)
	keys, err := bind(ctx, conn, shortcuts)
	if err != nil {
		return err
	}
	if err := conn.AddMatchSignal(dbus.WithMatchInterface(prefix + "GlobalShortcuts")); err != nil {
		return err
	}
	signals := make(chan *dbus.Signal, 256)
	conn.Signal(signals)
	bound(keys)
	return follow(ctx, signals, shortcuts, heldKey{awaitsRelease: kwin.IsRunning()})
}

// plainKey turns GNOME's "Press <Control><Alt>space" into "Ctrl+Alt+Space".
var plainKey = strings.NewReplacer("Press ", "", "<Control>", "Ctrl+", "<Primary>", "Ctrl+", "<", "", ">", "+", "space", "Space")

// bind returns the key that each id has got.
func bind(ctx context.Context, conn *dbus.Conn, shortcuts []Shortcut) (map[string]string, error) {
	session, err := createSession(ctx, conn, "GlobalShortcuts")
	if err != nil {
		return nil, err
	}
	var wanted []described
	for _, s := range shortcuts {
		options := values{"description": variant(s.Description), "preferred_trigger": variant(s.Trigger)}
		wanted = append(wanted, described{ID: s.ID, Values: options})
	}
	// The results decide, since GNOME reports a failure also when it has worked.
	results, err := request(ctx, conn, "GlobalShortcuts.BindShortcuts", values{}, session, wanted, "")
	var granted []described
	if results["shortcuts"].Value() == nil || results["shortcuts"].Store(&granted) != nil || len(granted) == 0 {
		return nil, cmp.Or(err, replies.Say("no_key").Err())
	}
	keys := map[string]string{}
	for _, s := range granted {
		text, _ := s.Values["trigger_description"].Value().(string)
		keys[s.ID] = plainKey.Replace(text)
	}
	return keys, nil
}

func follow(ctx context.Context, signals <-chan *dbus.Signal, shortcuts []Shortcut, key heldKey) error {
	defer isHeld.Store(false)
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-key.silence:
			key.fallSilent()
		case signal, open := <-signals:
			if !open {
				return errBusGone
			}
			for _, s := range shortcuts {
				if len(signal.Body) >= 2 && signal.Body[1] == s.ID {
					key.change(s, signal.Name != prefix+"GlobalShortcuts.Deactivated")
				}
			}
		}
	}
}

// heldKey is the shortcut that was pressed last.
type heldKey struct {
	shortcut      Shortcut
	silence       <-chan time.Time // set while it counts as down
	repeated      bool
	awaitsRelease bool // silence means nothing
}

func (k *heldKey) change(s Shortcut, down bool) {
	lastKey.Store(time.Now().UnixNano())
	switch {
	case !down:
		k.silence = nil
		isHeld.Store(false)
		s.Change(false)
	case k.awaitsRelease:
		if !isHeld.Swap(true) || s.ID != k.shortcut.ID {
			k.shortcut = s
			s.Change(true)
		}
	case k.silence != nil && s.ID == k.shortcut.ID:
		k.silence = time.After(nextRepeat)
		k.repeated = true
	default:
		*k = heldKey{shortcut: s, silence: time.After(firstRepeat)}
		s.Change(true)
	}
}

// fallSilent takes the end of the repeats for a release. If none came, nothing can be known.
func (k *heldKey) fallSilent() {
	k.silence = nil
	if k.repeated {
		k.shortcut.Change(false)
	} else {
		k.shortcut.Lost()
	}
}
