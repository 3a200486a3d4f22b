package keys

import (
	"slices"
	"strings"
)

// spare are the keys that few programs use by themselves.
var spare = []string{"pause", "scrolllock", "capslock", "numlock", "menu", "insert", "printscreen"}

// everyday are the chords that programs and desktops rely on, beside Ctrl with one key.
var everyday = strings.Fields("Alt+Tab Alt+Shift+Tab Alt+F4 Alt+Left Alt+Right Alt+Enter Super+L Super+Tab Ctrl+Alt+Delete " +
	"Ctrl+Shift+C Ctrl+Shift+V Ctrl+Shift+T Ctrl+Shift+Z Ctrl+Shift+S Ctrl+Shift+Tab Ctrl+Shift+Left Ctrl+Shift+Right Ctrl+Shift+Escape")

// ParseGlobal is Parse for a chord that Jarvis is to take from every other program.
func ParseGlobal(text string) (Chord, error) {
	chord, err := Parse(text)
	name := chord.Key.Name
	isSpare := slices.Contains(spare, name) || (len(name) > 1 && name[0] == 'f')
	isCommon := chord.Modifiers&^Shift == 0 || (chord.Modifiers == Ctrl && name != "space" && name != "backtick")
	switch {
	case err != nil:
		return chord, err
	case name == "":
		return chord, replies.Say("only_modifiers").Err()
	case isCommon && !isSpare, slices.Contains(everyday, chord.String()):
		return chord, replies.Say("needed").Text("chord", chord.String()).Err()
	}
	return chord, nil
}
