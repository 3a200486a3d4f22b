package brain

import (
	"math/rand/v2"
	"strings"

	"jarvis/internal/base/event"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
)

// SetHandsFree has commands taken with no key or name from now on, or no longer.
func (b *Brain) SetHandsFree(on bool) {
	b.handsFree.Store(on)
	b.send(switched{handsFree: on})
}

// IsHandsFree reports which it is.
func (b *Brain) IsHandsFree() bool { return b.handsFree.Load() }

func (in switched) applyTo(m *machine) {
	m.handsFree = in.handsFree
	m.closeFollowUp()
	m.publish(0, event.VoiceControl{On: in.handsFree})
}

var confirming = lang.Merge[struct{ Words lang.List }]("confirming")

// confirmationWord is two, so that a recording cannot get through all of them while a question is open.
func confirmationWord() string {
	words := confirming.Words.Items
	order := rand.Perm(len(words))
	return words[order[0]] + " " + words[order[1]]
}

// confirms lets a sound or two be misheard.
func confirms(text, word string) bool { return soundsLike(text, word, 0.15) }

// triesToConfirm also holds for words that are too far off for a yes, and are worth asking for again.
func triesToConfirm(text, word string) bool { return soundsLike(text, word, 0.35) }

func soundsLike(text, word string, mostUnlike float64) bool {
	return word != "" && strings.TrimSpace(text) != "" && spoken.Unlikeness(text, word) <= mostUnlike
}
