package hotkey

import (
	"context"
	"fmt"
	"sync"

	"jarvis/internal/base/config"
	"jarvis/internal/base/keys"
)

// Presses is who the keys are for.
type Presses interface {
	Key(down bool)
	DictationKey(down bool)
	// KeyLost reports that a release may never come.
	KeyLost()
}

// Shortcuts are how a desktop that lets no program grab keys passes them on.
type Shortcuts interface {
	// AreSet reports whether it runs Jarvis's commands at the keys, and Set has it do so.
	AreSet() bool
	Set(chords config.Keys) error
	// Advice tells the user how to set the talk key by hand.
	Advice(talk keys.Chord) string
	// Application returns the id by which a portal knows Jarvis.
	Application() (id string, err error)
}

// Options are what Keys work with.
type Options struct {
	Presses   Presses
	Shortcuts Shortcuts
	// Trouble is told why a key cannot be had, and nil once it can.
	Trouble func(topic string, err error)
	// Answered is called when a desktop that passes the keys on has named or refused them.
	Answered func()
}

// The topics of the two keys' troubles.
const talkTopic, dictationTopic = "key", "second key"

// Keys keeps the talk key and the dictation key as the settings want them.
type Keys struct {
	options Options
	grabs   bool

	mu              sync.Mutex // guards those below
	talk, dictation globalKey
	wanted          *config.Keys // nil at first
	byShortcut      bool
	endPassing      func()
	closed          bool
}

// NewKeys binds none until Apply.
func NewKeys(o Options) *Keys { return newKeys(o, CanGrab(), grab) }

func newKeys(o Options, grabs bool, bind binder) *Keys {
	k := &Keys{
		options:    o,
		grabs:      grabs,
		talk:       globalKey{verb: "talk", spares: talkSpares, grab: bind, change: o.Presses.Key},
		dictation:  globalKey{verb: "dictate", spares: dictationSpares, grab: bind, change: o.Presses.DictationKey},
		endPassing: func() {},
	}
	k.talk.twin, k.dictation.twin = &k.dictation, &k.talk
	return k
}

// Check says why a chord could not be grabbed. It keeps none.
func (k *Keys) Check(chord keys.Chord) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	if !k.grabs || chord.String() == k.talk.label || chord.String() == k.dictation.label {
		return nil
	}
	free, err := k.talk.grab(chord.String(), func(bool) {})
	if err != nil {
		return fmt.Errorf("%s cannot be used: %w", chord, err)
	}
	free()
	return nil
}

// Apply takes up a change of the keys, and returns those that work.
func (k *Keys) Apply(wanted config.Keys) (working config.Keys) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.closed {
		return config.Keys{}
	}
	newTalk := k.wanted == nil || k.wanted.Talk != wanted.Talk
	newDictation := k.wanted == nil || k.wanted.Dictate != wanted.Dictate
	k.wanted = &wanted
	if !k.grabs {
		byShortcut := k.options.Shortcuts.AreSet()
		if newTalk || newDictation || byShortcut != k.byShortcut {
			k.askDesktop(wanted, byShortcut)
		}
		return config.Keys{Talk: k.talk.label, Dictate: k.dictation.label}
	}
	if newTalk {
		k.options.Trouble(talkTopic, k.talk.bind(wanted.Talk))
	}
	if newDictation {
		k.options.Trouble(dictationTopic, k.dictation.bind(wanted.Dictate))
	}
	return config.Keys{Talk: k.talk.label, Dictate: k.dictation.label, Approve: wanted.Approve, Deny: wanted.Deny}
}

// askDesktop does not wait, since the desktop may ask the user first. The caller holds k.mu.
func (k *Keys) askDesktop(wanted config.Keys, byShortcut bool) {
	k.release()
	ctx, cancel := context.WithCancel(context.Background())
	k.byShortcut, k.endPassing = byShortcut, cancel
	answered := func(err error) {
		if ctx.Err() == nil {
			k.options.Trouble(talkTopic, err)
			k.options.Answered()
		}
	}
	named := func(talk, dictation string) {
		k.mu.Lock()
		if ctx.Err() == nil {
			k.talk.label, k.dictation.label = talk, dictation
		}
		k.mu.Unlock()
		answered(nil)
	}
	go func() {
		if err := passOn(ctx, k.options, wanted, named); err != nil {
			answered(err)
		}
	}()
}

func (k *Keys) release() {
	k.endPassing()
	k.talk.unbind()
	k.dictation.unbind()
}

// Close frees the keys for good.
func (k *Keys) Close() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.closed = true
	k.release()
}

// Greeting tells the user how to talk.
func (k *Keys) Greeting() string {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.talk.label == "" {
		return "Choose Talk in the tray menu or on the page, and speak."
	}
	return fmt.Sprintf("Hold %s and speak.", k.talk.label)
}

// Try says which talk key would work, or why none would.
func Try(wanted config.Keys, shortcuts Shortcuts) (string, error) {
	if !CanGrab() {
		return "passed on by the desktop", canPassOn(wanted, shortcuts)
	}
	key := globalKey{verb: "talk", spares: talkSpares, grab: grab, change: func(bool) {}}
	defer key.unbind()
	err := key.bind(wanted.Talk)
	return key.label, err
}
