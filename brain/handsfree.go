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

// How unlike the shown words speech may be. A yes lets a sound or two be misheard; a try is worth asking for again.
const unlikeForAYes, unlikeForATry = 0.15, 0.35

func confirms(text, word string) bool { return soundsLike(text, word, unlikeForAYes) }

func triesToConfirm(text, word string) bool { return soundsLike(text, word, unlikeForATry) }

func soundsLike(text, word string, mostUnlike float64) bool {
	return word != "" && strings.TrimSpace(text) != "" && spoken.Unlikeness(text, word) <= mostUnlike
}
