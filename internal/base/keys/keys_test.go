package keys

import (
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"ctrl+alt+space":        "Ctrl+Alt+Space",
		" Space + ALT+Control ": "Ctrl+Alt+Space",
		"Ctrl-Shift-T":          "Ctrl+Shift+T",
		"control page down":     "Ctrl+Pagedown",
		"Page_Up":               "Pageup",
		"ctrl+left":             "Ctrl+Left",
		"left+ctrl":             "Ctrl+Left",
		"left control c":        "Ctrl+C",
		"Alt_L+F4":              "Alt+F4",
		"alt+l":                 "Alt+L",
		"l+alt":                 "Alt+L",
		"ctrl++":                "Ctrl+Plus",
		"ctrl+-":                "Ctrl+Minus",
		"windows key":           "Super",
		"win+1":                 "Super+1",
	} {
		if chord, err := Parse(text); err != nil || chord.String() != want {
			t.Errorf("%q is %q (%v), want %q", text, chord, err, want)
		}
	}
	for text, want := range map[string]string{"": "no key is named", "ctrl+spcae": `no key named "spcae"`, "a+b": "two keys"} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
