package brain

import (
	"context"

	"jarvis/act"
	"jarvis/brain/agent"
	"jarvis/brain/dictation"
	"jarvis/brain/reflex"
	"jarvis/internal/base/audio"
	"jarvis/internal/base/event"
	"jarvis/internal/base/heard"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/writing"
)

// Hearer turns sound into words. No words and no error means that nobody spoke.
type Hearer interface {
	Hear(ctx context.Context, take heard.Take) (heard.Speech, error)
	HearClip(ctx context.Context, clip audio.Clip) (heard.Speech, error)
	// HearFollowUp waits a few seconds for a sentence that needs no key and no name, if the occasion allows one.
	HearFollowUp(ctx context.Context, occasion Occasion, take heard.Take) (speech heard.Speech, named bool)
	// HearDictation gives write the words part by part, until the recording is released.
	HearDictation(ctx context.Context, take heard.Take, write func(heard.Part)) error
}

// Voice speaks, unless the user has muted it.
type Voice interface {
	Say(ctx context.Context, text string, started func()) error
	Ring(ctx context.Context) error
	Hum(ctx context.Context) // a soft tone: the model is at work
}

// Caret reads the field that has the focus, and selects in it.
type Caret interface {
	Read(ctx context.Context) writing.Field
	Select(ctx context.Context, f writing.Field, from, to int) error
}

// Parts are what a turn is made of.
type Parts struct {
	Bus    *event.Bus
	Hearer Hearer
	Ears   Ears // takes the place of a Hearer that is nil
	Voice  Voice
	Reflex func() *reflex.Reflex
	Agent  *agent.Agent
	Gate   *act.Gate
	Begin  func() // called at the start of each turn, to note the focused window; it may be nil
	// Hushed is called at each press of a key and at any form of stop. It may be nil. Timers are dismissed through a Bell.
	Hushed func()
	// Recorded returns once the history has taken in the events so far. It may be nil.
	Recorded func()
	// Phrase rewords the replies that are plain text. It may be nil.
	//
	// Deprecated: replies are values, which are worded in the Language.
	Phrase func(text string) string
	// Language gives the language of the replies. Without it, they are in English.
	Language func() *lang.Language
	// OffersWord reports whether a question of high risk shows a word that can be said for a yes. It may be nil.
	OffersWord func() bool
	// Replacements are what a dictation types in place of certain words. It may be nil.
	Replacements func() map[string]string
	// Tidies reports whether it leaves out slips, and Learn adds a word to the vocabulary. Either may be nil.
	Tidies func() bool
	Learn  func(word string) error
	// Caret lets it fit its words to those around them, and correct them. It may be nil.
	Caret Caret
	// LastDictation keeps each dictation until the next, and Dictated is given its text as it grows. Either may be nil.
	LastDictation *dictation.Last
	Dictated      func(text string)
}
