package hotkey

import (
	"fmt"

	"jarvis/internal/base/keys"
)

// binder grabs a chord, as Bind does.
type binder func(chord string, change func(down bool)) (free func(), err error)

func grab(chord string, change func(down bool)) (free func(), err error) {
	key, err := Bind(chord, change)
	if err != nil {
		return nil, err
	}
	return key.Close, nil
}

var (
	talkSpares      = []string{"ctrl+alt+space", "ctrl+alt+j", "ctrl+shift+f12"}
	dictationSpares = []string{"ctrl+alt+shift+space", "ctrl+alt+shift+j", "ctrl+shift+f11"}
)

// globalKey is a key that works in any program.
type globalKey struct {
	verb   string   // its setting and its item in the menu
	spares []string // tried in order when the chosen key cannot be had
	grab   binder
	change func(down bool)
	twin   *globalKey // the other of the two, if any

	label string // the key that works; empty if none does
	free  func() // nil unless it is grabbed
}

// bind takes the wanted key. If it cannot, the old one stays or a spare is taken, and the error names the key that works.
func (k *globalKey) bind(wanted string) error {
	err := k.take(wanted)
	if err == nil {
		return nil
	}
	instead := "the tray menu"
	for _, spare := range k.spares {
		if k.free != nil || k.take(spare) == nil {
			instead = k.label + " instead"
			break
		}
	}
	return fmt.Errorf("the %s key %q cannot be used: %w. Use %s, or choose another in Settings", k.verb, wanted, err, instead)
}

func (k *globalKey) take(text string) error {
	chord, err := keys.Parse(text)
	if err != nil {
		return err
	}
	if k.free != nil && chord.String() == k.label {
		return nil
	}
	if k.twin != nil && k.twin.label == chord.String() {
		return fmt.Errorf("it is the %s key", k.twin.verb)
	}
	free, err := k.grab(text, k.change)
	if err != nil {
		return err
	}
	k.unbind()
	k.free, k.label = free, chord.String()
	return nil
}

func (k *globalKey) unbind() {
	if k.free != nil {
		k.free()
	}
	k.free, k.label = nil, ""
}
