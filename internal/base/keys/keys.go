// Package keys reads key chords such as "Ctrl+Alt+Space", whatever their case, spelling or order.
package keys

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// Modifiers is a set of modifier keys.
type Modifiers uint8

// The modifiers.
const (
	Ctrl Modifiers = 1 << iota
	Alt
	Shift
	Super
)

// Key is a key with its code on each system.
type Key struct {
	Name    string
	Keysym  uint32 // X11
	Virtual uint16 // Windows
}

// Chord is a key with the modifiers held around it. Key is zero when the chord is modifiers alone.
type Chord struct {
	Modifiers Modifiers
	Key       Key
}

// Parse reads a chord whose keys are joined by "+", "-" or spaces.
func Parse(text string) (Chord, error) {
	var chord Chord
	groups := split(strings.ToLower(text))
	if len(groups) == 0 {
		return Chord{}, replies.Say("none").Err()
	}
	for _, words := range groups {
		for len(words) > 0 {
			modifier, key, used := lookUp(words)
			switch {
			case used == 0:
				return Chord{}, replies.Say("unknown").Text("name", strconv.Quote(words[0])).Err()
			case modifier != 0:
				chord.Modifiers |= modifier
			case chord.Key != Key{} && chord.Key != key:
				twoKeys := replies.Say("two_keys").Text("chord", strconv.Quote(text))
				return Chord{}, twoKeys.Text("first", chord.Key.Name).Text("second", key.Name).Err()
			default:
				chord.Key = key
			}
			words = words[used:]
		}
	}
	return chord, nil
}

// split cuts at each "+" and "-", and then into words. A "+" or "-" at the very end is the key itself, as in "ctrl++".
func split(text string) [][]string {
	text = strings.TrimSpace(strings.ReplaceAll(text, "_", ""))
	var groups [][]string
	for group := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '+' || r == '-' }) {
		groups = append(groups, strings.Fields(group))
	}
	if endsInSignKey(text) {
		groups = append(groups, []string{text[len(text)-1:]})
	}
	return groups
}

func endsInSignKey(text string) bool {
	if !strings.HasSuffix(text, "+") && !strings.HasSuffix(text, "-") {
		return false
	}
	return len(text) == 1 || strings.ContainsRune("+- ", rune(text[len(text)-2]))
}

// lookUp reads the longest name at the start of words, since some take two: "page down", "left control".
func lookUp(words []string) (Modifiers, Key, int) {
	for n := min(2, len(words)); n > 0; n-- {
		name := strings.Join(words[:n], "")
		// Two words are a modifier only with the side first: "control left" is Ctrl with the arrow, and "alt l" Alt with L.
		mayModify := n == 1 || words[0] == "left" || words[0] == "right" || words[1] == "key"
		modifier, isModifier := modifierNames[name]
		if isModifier && mayModify {
			return modifier, Key{}, n
		}
		if key, ok := keyNames[name]; ok {
			return 0, key, n
		}
	}
	return 0, Key{}, 0
}

// Keys lists the keys to hold down, in order.
func (c Chord) Keys() []Key {
	var all []Key
	for i, key := range modifierKeys {
		if c.Modifiers&(1<<i) != 0 {
			all = append(all, key)
		}
	}
	if c.Key != (Key{}) {
		all = append(all, c.Key)
	}
	return all
}

// String is the chord as people write it, such as "Ctrl+Alt+Space".
func (c Chord) String() string {
	var names []string
	for _, key := range c.Keys() {
		names = append(names, strings.ToUpper(key.Name[:1])+key.Name[1:])
	}
	return strings.Join(names, "+")
}

// XKB names the chord as Linux desktops do in their settings.
func (c Chord) XKB() (modifiers []string, key string) {
	for i, modifier := range []Modifiers{Ctrl, Alt, Shift, Super} {
		if c.Modifiers&modifier != 0 {
			modifiers = append(modifiers, []string{"Control", "Alt", "Shift", "Super"}[i])
		}
	}
	switch name := c.Key.Name; {
	case xkbNames[c.Key.Keysym] != "":
		return modifiers, xkbNames[c.Key.Keysym]
	case len(name) > 1:
		return modifiers, name
	case strings.ContainsFunc(name, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }):
		return modifiers, strings.ToLower(name)
	}
	return modifiers, fmt.Sprintf("0x%x", c.Key.Keysym)
}
