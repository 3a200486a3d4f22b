package portal

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/godbus/dbus/v5"

	"jarvis/internal/base/lang"
)

// changesAfter plays signals of one shortcut, 100 ms apart, and lists what it was told, and when.
func changesAfter(t *testing.T, key heldKey, names ...string) string {
	var changes []string
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		note := func(what string) { changes = append(changes, fmt.Sprint(what, " at ", time.Since(start))) }
		talk := Shortcut{
			ID:     "talk",
			Change: func(down bool) { note(map[bool]string{true: "down", false: "up"}[down]) },
			Lost:   func() { note("lost") },
		}
		signals := make(chan *dbus.Signal)
		go func() {
			defer close(signals)
			for _, name := range names {
				signals <- &dbus.Signal{Name: prefix + "GlobalShortcuts." + name, Body: []any{dbus.ObjectPath("/s"), "talk"}}
				time.Sleep(100 * time.Millisecond)
			}
			time.Sleep(time.Minute)
		}()
		if err := follow(t.Context(), signals, []Shortcut{talk}, key); !errors.Is(err, errBusGone) {
			t.Errorf("it ended with %v", err)
		}
	})
	return strings.Join(changes, ", ")
}

func TestOneHoldIsOnePressHoweverItEnds(t *testing.T) {
	t.Parallel()
	for want, signals := range map[string][]string{
		"down at 0s, up at 200ms":   {"Activated", "Activated", "Deactivated"},
		"down at 0s, up at 500ms":   {"Activated", "Activated", "Activated"},
		"down at 0s, lost at 800ms": {"Activated"},
	} {
		if got := changesAfter(t, heldKey{}, signals...); got != want {
			t.Errorf("%v gave %q, want %q", signals, got, want)
		}
	}
}

func TestOnPlasmaAKeyIsHeldUntilItsRelease(t *testing.T) {
	for want, signals := range map[string][]string{
		"down at 0s":              {"Activated"},
		"down at 0s, up at 200ms": {"Activated", "Activated", "Deactivated"}, // before 6.5
	} {
		if got := changesAfter(t, heldKey{awaitsRelease: true}, signals...); got != want {
			t.Errorf("%v gave %q, want %q", signals, got, want)
		}
	}
}

func TestOnlyTheUsersOwnNoIsARefusal(t *testing.T) {
	t.Parallel()
	if failureOf(0) != nil || !errors.Is(failureOf(1), ErrRefused) {
		t.Errorf("a yes gave %v, and a no %v", failureOf(0), failureOf(1))
	}
	if err := failureOf(2); err == nil || errors.Is(err, ErrRefused) {
		t.Errorf("the desktop's failure gave %v", err)
	}
}

func TestThePointerStaysOffAScreenThatIsNotShared(t *testing.T) {
	t.Parallel()
	type pair struct{ X, Y int32 }
	second := stream{Values: values{"position": variant(pair{X: 1920}), "size": variant(pair{X: 800, Y: 600})}}
	if got := second.area(); got != image.Rect(1920, 0, 2720, 600) {
		t.Errorf("the screen is at %v", got)
	}
	remote := Remote{streams: []stream{second}}
	said := lang.Explain(remote.Move(image.Pt(10, 10))).In(lang.Named("hi-Latn"))
	if !strings.Contains(said, "share nahi") {
		t.Errorf("got %q", said)
	}
}

func TestTheClipboardsTypesAreReadAlsoAsGnomeWrapsThem(t *testing.T) {
	t.Parallel()
	want := []string{Text, "image/png"}
	for _, types := range []dbus.Variant{variant(want), variant([]any{want})} {
		var remote Remote
		change := values{"mime_types": types}
		remote.take(&dbus.Signal{Name: prefix + "Clipboard.SelectionOwnerChanged", Body: []any{dbus.ObjectPath("/s"), change}})
		if got := remote.Types(); !slices.Equal(got, want) {
			t.Errorf("%v gave %v", types, got)
		}
	}
}
