package verbs

import (
	"testing"

	"jarvis/act/desktop"
	"jarvis/internal/base/keys"
)

func TestEachProgramGetsItsOwnKeysAndNoTerminalIsInterrupted(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ system, program, verb, want string }{
		{"linux", "firefox", "copy", "ctrl+c"}, {"linux", "Gnome-terminal", "copy", "ctrl+shift+c"}, {"linux", "XTerm", "copy", ""},
		{"linux", "konsole", "save", ""}, {"windows", "cmd", "copy", "ctrl+insert"}, {"windows", "WindowsTerminal", "find", "ctrl+shift+f"},
		{"windows", "chrome", "tab", "ctrl"}, {"linux", "Chromium", "tab", "alt"}, {"windows", "Notepad", "reload", ""},
		{"linux", "Mousepad", "new_tab", "ctrl+n"}, {"linux", "Thunar", "reload", "f5"},
	} {
		if got := keysOn(c.system, desktop.Window{Program: c.program}, desktop.Element{})[c.verb]; got != c.want {
			t.Errorf("%v: got %q", c, got)
		}
	}
	if got := keysOn("linux", desktop.Window{Program: "Code"}, desktop.Element{Role: desktop.Terminal})["copy"]; got != "ctrl+shift+c" {
		t.Errorf("an editor's terminal copies with %q", got)
	}
}

func TestAllKeysCanBePressed(t *testing.T) {
	t.Parallel()
	for _, s := range sections() {
		for verb, chord := range s.Keys {
			_, isKnown := sections()[0].Keys[verb]
			if _, err := keys.Parse(chord); !isKnown || (chord != "" && err != nil) {
				t.Errorf("%s is %q: %v", verb, chord, err)
			}
		}
	}
}
