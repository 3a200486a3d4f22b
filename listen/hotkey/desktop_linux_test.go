package hotkey

import (
	"errors"
	"testing"
	"testing/synctest"

	"jarvis/internal/base/config"
	"jarvis/internal/base/keys"
)

// gnome runs Jarvis's commands at the keys.
type gnome struct{ sets int }

func (*gnome) AreSet() bool                 { return true }
func (*gnome) Advice(keys.Chord) string     { return "" }
func (*gnome) Application() (string, error) { return "", errors.ErrUnsupported }

func (g *gnome) Set(config.Keys) error {
	g.sets++
	return nil
}

func TestKeysThatTheDesktopPassesOnAreAskedForOnceAndAnswerNoApproval(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		desktop, wanted := &gnome{}, config.Default().Keys
		var k *Keys
		var working config.Keys
		answered := func() { working = k.Apply(wanted) }
		k = newKeys(Options{Presses: &presses{}, Shortcuts: desktop, Trouble: func(string, error) {}, Answered: answered}, false, nil)
		defer k.Close()
		k.Apply(wanted)
		synctest.Wait()
		if working.Talk == "" || working.Dictate == "" || working.Approve != "" || desktop.sets != 1 {
			t.Errorf("%+v work after %d requests", working, desktop.sets)
		}
	})
}

func TestAChordIsSpeltAsThePortalDoes(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{"ctrl+alt+space": "CTRL+ALT+space", "super+j": "LOGO+j", "space": "space"} {
		chord, _ := keys.Parse(text)
		if got := trigger(chord); got != want {
			t.Errorf("%s: got %s", text, got)
		}
	}
}
