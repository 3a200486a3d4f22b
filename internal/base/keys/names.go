package keys

import (
	"fmt"
	"strings"
)

// modifierKeys are in the order of the Modifiers bits.
var modifierKeys = []Key{
	{Name: "ctrl", Keysym: 0xffe3, Virtual: 0x11},
	{Name: "alt", Keysym: 0xffe9, Virtual: 0x12},
	{Name: "shift", Keysym: 0xffe1, Virtual: 0x10},
	{Name: "super", Keysym: 0xffeb, Virtual: 0x5b},
}

// xkbNames are those that differ from a key's own name, by its keysym.
var xkbNames = map[uint32]string{
	' ': "space", 0xff0d: "Return", 0xff1b: "Escape", 0xff08: "BackSpace", 0xff55: "Page_Up", 0xff56: "Page_Down",
}

var modifierNames = func() map[string]Modifiers {
	names := map[string]Modifiers{}
	for modifier, spellings := range map[Modifiers]string{
		Ctrl: "ctrl control ctl strg", Alt: "alt option", Shift: "shift", Super: "super win windows meta cmd command",
	} {
		for _, name := range strings.Fields(spellings) {
			for _, form := range []string{"%s", "%skey", "l%s", "r%s", "%sl", "%sr", "left%s", "right%s", "%sleft", "%sright"} {
				names[fmt.Sprintf(form, name)] = modifier
			}
		}
	}
	return names
}()

var keyNames = func() map[string]Key {
	names := map[string]Key{}
	add := func(spellings string, keysym uint32, virtual uint16) {
		all := strings.Fields(spellings)
		for _, name := range all {
			names[name] = Key{Name: all[0], Keysym: keysym, Virtual: virtual}
		}
	}
	for r := 'a'; r <= 'z'; r++ {
		add(string(r), uint32(r), uint16(r-'a'+'A'))
	}
	for r := '0'; r <= '9'; r++ {
		add(string(r), uint32(r), uint16(r))
	}
	for n := range 24 {
		add(fmt.Sprint("f", n+1), 0xffbe+uint32(n), 0x70+uint16(n))
	}
	add("space spacebar", ' ', 0x20)
	add("enter return", 0xff0d, 0x0d)
	add("tab", 0xff09, 0x09)
	add("escape esc", 0xff1b, 0x1b)
	add("backspace bksp", 0xff08, 0x08)
	add("delete del", 0xffff, 0x2e)
	add("insert ins", 0xff63, 0x2d)
	add("home", 0xff50, 0x24)
	add("end", 0xff57, 0x23)
	add("pageup pgup prior", 0xff55, 0x21)
	add("pagedown pgdn pgdown", 0xff56, 0x22)
	add("left leftarrow arrowleft", 0xff51, 0x25)
	add("up uparrow arrowup", 0xff52, 0x26)
	add("right rightarrow arrowright", 0xff53, 0x27)
	add("down downarrow arrowdown", 0xff54, 0x28)
	add("printscreen print prtsc", 0xff61, 0x2c)
	add("pause break", 0xff13, 0x13)
	add("capslock caps", 0xffe5, 0x14)
	add("numlock", 0xff7f, 0x90)
	add("scrolllock", 0xff14, 0x91)
	add("menu apps", 0xff67, 0x5d)
	add("plus +", '+', 0x6b)
	add("minus - dash hyphen", '-', 0xbd)
	add("equals = equal", '=', 0xbb)
	add("comma ,", ',', 0xbc)
	add("period . dot", '.', 0xbe)
	add("slash /", '/', 0xbf)
	add("semicolon ;", ';', 0xba)
	add("apostrophe ' quote", '\'', 0xde)
	add("backtick ` grave", '`', 0xc0)
	add("bracketleft [", '[', 0xdb)
	add("bracketright ]", ']', 0xdd)
	add(`backslash \`, '\\', 0xdc)
	return names
}()
