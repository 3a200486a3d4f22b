package keys

import (
	"strings"
	"testing"
)

func TestAChordIsReadInAnySpellingAndOrder(t *testing.T) {
	t.Parallel()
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
		chord, err := Parse(text)
		if err != nil || chord.String() != want {
			t.Errorf("%q is %q (%v), want %q", text, chord, err, want)
		}
	}
}

func TestWhatIsNoChordIsExplained(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{"": "no key is named", "ctrl+spcae": `no key named "spcae"`, "a+b": "two keys"} {
		_, err := Parse(text)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestAChordIsNamedAsLinuxDesktopsNameIt(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"alt+ctrl+space": "Control Alt space",
		"win+enter":      "Super Return",
		"shift+J":        "Shift j",
		"ctrl+f9":        "Control f9",
	} {
		chord, _ := Parse(text)
		modifiers, key := chord.XKB()
		if got := strings.Join(append(modifiers, key), " "); got != want {
			t.Errorf("%q is %q, want %q", text, got, want)
		}
	}
}

func TestOnlyAChordThatNobodyMissesIsGlobal(t *testing.T) {
	t.Parallel()
	for _, good := range []string{"ctrl+alt+k", "F9", "ctrl+space", "super+j", "pause", "alt+q", "ctrl+shift+f12"} {
		if _, err := ParseGlobal(good); err != nil {
			t.Error(good, err)
		}
	}
	for _, bad := range []string{"enter", "ctrl+c", "shift+tab", "f", "ctrl+alt", "ctrl+alt+spcae", "alt+f4", "Shift+Ctrl+V", "escape", ""} {
		if _, err := ParseGlobal(bad); err == nil {
			t.Error(bad, "was taken")
		}
	}
}
