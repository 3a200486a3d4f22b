package app

import (
	"context"
	"fmt"

	"jarvis/internal/base/config"
	"jarvis/internal/base/event"
	"jarvis/internal/base/keys"
	"jarvis/listen/hotkey"
)

// globalKey is a key that works in any program.
type globalKey struct {
	verb   string   // its setting and its item in the menu
	spares []string // tried in order when the chosen key cannot be had

	tried  bool
	wanted string // the setting
	label  string // the key that works; empty if none does
	bound  *hotkey.Key
}

func talkKey() globalKey {
	return globalKey{verb: "talk", spares: []string{"ctrl+alt+space", "ctrl+alt+j", "ctrl+shift+f12"}}
}

func dictationKey() globalKey {
	return globalKey{verb: "dictate", spares: []string{"ctrl+alt+shift+space", "ctrl+alt+shift+j", "ctrl+shift+f11"}}
}

// bind takes the wanted key. If it cannot, the old one stays or a spare is taken, and the error names the key that works.
func (k *globalKey) bind(wanted string, change func(down bool)) error {
	k.tried, k.wanted = true, wanted
	take := func(text string) error {
		chord, err := keys.Parse(text)
		if err != nil || (k.bound != nil && chord.String() == k.label) {
			return err
		}
		bound, err := hotkey.Bind(text, change)
		if err == nil {
			k.unbind()
			k.bound, k.label = bound, chord.String()
		}
		return err
	}
	err := take(wanted)
	if err == nil {
		return nil
	}
	for _, spare := range k.spares {
		if k.bound != nil || take(spare) == nil {
			return fmt.Errorf("the %s key %q cannot be used: %w. Use %s instead, or change [keys] %[1]s in the settings", k.verb, wanted, err, k.label)
		}
	}
	return fmt.Errorf("the %s key %q cannot be used: %w. Use the tray menu, or change [keys] %[1]s in the settings", k.verb, wanted, err)
}

func (k *globalKey) unbind() {
	if k.bound != nil {
		k.bound.Close()
		k.bound, k.label = nil, ""
	}
}

// answerByKey takes the approve and deny keys for as long as a question is open.
func (c *core) answerByKey(events <-chan event.Event) {
	var bound []*hotkey.Key
	release := func() {
		for _, key := range bound {
			key.Close()
		}
		bound = nil
	}
	defer release()
	if !grabsKeys() {
		return
	}
	for e := range events {
		switch body := e.Body.(type) {
		case event.Answered, event.Done:
			release()
		case event.Approval:
			release()
			for chord, yes := range map[string]bool{c.settings().Keys.Approve: true, c.settings().Keys.Deny: false} {
				// The answer waits for the release, so that the key's repeats cannot answer the next question as well.
				if key, err := hotkey.Bind(chord, func(down bool) {
					if !down {
						c.brain.Answer(body.ID, yes)
					}
				}); err == nil { // without the key, the other ways to answer remain
					bound = append(bound, key)
				}
			}
		}
	}
}

// bindKeys takes up a change of the keys. The caller holds r.mu.
func (r *resident) bindKeys(s config.Keys) {
	changed := func(k globalKey, wanted string) bool { return !k.tried || k.wanted != wanted }
	if grabsKeys() {
		if changed(r.key, s.Talk) {
			r.trouble("key", r.key.bind(s.Talk, r.brain.Key))
		}
		if changed(r.dictationKey, s.Dictate) {
			r.trouble("second key", r.dictationKey.bind(s.Dictate, r.brain.DictationKey))
		}
		return
	}
	_, byShortcut := gnomeShortcut()
	if !changed(r.key, s.Talk) && !changed(r.dictationKey, s.Dictate) && byShortcut == r.byShortcut {
		return
	}
	r.endKeys()
	ctx, cancel := context.WithCancel(r.engines.life)
	r.key, r.dictationKey, r.byShortcut, r.endKeys = globalKey{tried: true, wanted: s.Talk}, globalKey{tried: true, wanted: s.Dictate}, byShortcut, cancel
	go func() { // the desktop may ask the user first
		err := r.watchDesktopKeys(ctx, s, func(talk, dictate string) {
			r.mu.Lock()
			r.key.label, r.dictationKey.label = talk, dictate
			r.mu.Unlock()
			r.trouble("key", nil)
			r.applySettings()
			r.welcome()
		})
		if ctx.Err() == nil {
			r.trouble("key", err)
			r.welcome()
		}
	}()
}
