package x11

import "testing"

func TestASymbolGetsTheKeyThatHasItInTheEarliestPlace(t *testing.T) {
	t.Parallel()
	keymap := Keymap{10: {'1', '<'}, 20: {'<', '>'}, 30: {'<'}}
	for keysym, want := range map[uint32]byte{'1': 10, '<': 20, '>': 20, 'x': 0} {
		if got := keymap.Keycode(keysym); got != want {
			t.Errorf("%c is on key %d, want %d", keysym, got, want)
		}
	}
}

func TestTheSessionsTypeCountsForMoreThanAWaylandSocket(t *testing.T) {
	for _, c := range []struct {
		session, socket string
		want            bool
	}{
		{session: "wayland", want: true},
		{session: "tty", socket: "wayland-0", want: true},
		{session: "x11", socket: "wayland-0"},
		{},
	} {
		t.Setenv("XDG_SESSION_TYPE", c.session)
		t.Setenv("WAYLAND_DISPLAY", c.socket)
		if got := Wayland(); got != c.want {
			t.Errorf("%+v gave %v", c, got)
		}
	}
}

func TestNoDisplayIsExplained(t *testing.T) {
	t.Setenv("DISPLAY", "")
	_, err := Open()
	if err == nil || err.Error() != "there is no display (DISPLAY is not set)" {
		t.Errorf("got %v", err)
	}
}
