package hotkey

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"jarvis/internal/base/config"
	"jarvis/internal/base/keys"
	"jarvis/internal/os/portal"
	"jarvis/internal/os/x11"
)

// CanGrab is false on Wayland, where a key can be grabbed through Xwayland but never fires.
func CanGrab() bool { return !x11.Wayland() }

// canPassOn says why the desktop cannot pass the talk key on.
func canPassOn(wanted config.Keys, shortcuts Shortcuts) error {
	talk, err := keys.Parse(wanted.Talk)
	if err != nil || shortcuts.AreSet() || portal.Has("GlobalShortcuts") {
		return err
	}
	return errors.New("this Wayland desktop gives programs no global keys. " + shortcuts.Advice(talk))
}

// passOn has the desktop pass the keys on until ctx ends, and tells named what it calls them.
func passOn(ctx context.Context, o Options, wanted config.Keys, named func(talk, dictation string)) error {
	if err := canPassOn(wanted, o.Shortcuts); err != nil {
		return err
	}
	talk, _ := keys.Parse(wanted.Talk)
	dictation, _ := keys.Parse(wanted.Dictate) // the talk key works without it
	if o.Shortcuts.AreSet() {
		named(talk.String(), dictation.String())
		return o.Shortcuts.Set(wanted)
	}
	application, err := o.Shortcuts.Application()
	if err != nil {
		return err
	}
	shortcuts := []portal.Shortcut{
		{ID: "talk", Description: "Talk to Jarvis", Trigger: trigger(talk), Change: o.Presses.Key, Lost: o.Presses.KeyLost},
		{ID: "dictate", Description: "Dictate", Trigger: trigger(dictation), Change: o.Presses.DictationKey, Lost: o.Presses.KeyLost},
	}
	err = portal.WatchShortcuts(ctx, application, shortcuts, func(names map[string]string) { named(names["talk"], names["dictate"]) })
	if err != nil {
		return fmt.Errorf("the desktop gave Jarvis no talk key (%w). %s", err, o.Shortcuts.Advice(talk))
	}
	return nil
}

// trigger spells a chord as the portal does: "CTRL+ALT+space".
func trigger(chord keys.Chord) string {
	modifiers, key := chord.XKB()
	spelling := strings.NewReplacer("CONTROL", "CTRL", "SUPER", "LOGO")
	var parts []string
	for _, modifier := range modifiers {
		parts = append(parts, spelling.Replace(strings.ToUpper(modifier)))
	}
	return strings.Join(append(parts, key), "+")
}
