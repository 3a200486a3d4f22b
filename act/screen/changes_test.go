package screen

import (
	"image"
	"testing"

	"jarvis/act/desktop"
)

func TestWhatIsNewInAWindowIsNumberedAndCanBeNamedSo(t *testing.T) {
	t.Parallel()
	at := func(y int, role desktop.Role, name string) desktop.Element {
		return desktop.Element{Role: role, Name: name, Bounds: image.Rect(0, y, 50, y+10)}
	}
	var last reading
	last.note(1, []desktop.Element{at(0, desktop.Label, "Orders"), at(20, "button", "Next")})
	after := []desktop.Element{at(0, desktop.Label, "Orders"), at(20, "button", "Edit"), at(40, "button", "Edit")}
	if got, want := last.note(1, after), "[#1 button Edit]\n[#2 button Edit]\n(gone: [button Next])"; got != want {
		t.Errorf("got %q", got)
	}
	found, isNumber := last.control("#2", 1, func() []desktop.Element { return append([]desktop.Element{}, after...) })
	if !isNumber || len(found) != 1 || found[0].Bounds.Min.Y != 40 {
		t.Errorf("#2 is %v", found)
	}
	if found, isNumber := last.control("#2", 1, func() []desktop.Element { return nil }); !isNumber || len(found) > 0 {
		t.Errorf("a control that has gone is %v", found)
	}
	if got := last.note(1, after); got != "(nothing has changed)" {
		t.Errorf("got %q", got)
	}
}
