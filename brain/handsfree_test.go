package brain

import (
	"slices"
	"strings"
	"testing"
	"time"

	"jarvis/internal/base/event"
)

func TestShownWordsThatAreNearlyHeardAreAskedForAgainAndAreNoYes(t *testing.T) {
	onStage(t, nil, func(t *testing.T, s *stage) {
		s.OffersWord = func() bool { return true }
		s.ask(screenshot)
		word := until[event.Approval](s).Word
		garbled := word
		for confirms(garbled, word) {
			garbled += " and"
		}
		s.with(func() { s.nearby = []string{garbled} })
		time.Sleep(10 * time.Second)
		s.expect(ran)
		s.with(func() {
			if !slices.ContainsFunc(s.notes[sounded], func(said string) bool { return strings.Contains(said, "again") }) {
				t.Errorf("after %q for %q it said %q", garbled, word, s.notes[sounded])
			}
			s.lines = []string{word}
		})
		s.hold()
		s.rest()
		s.expect(ran, "screenshot")
	})
}

func TestOtherTalkIsNoTryAtTheShownWords(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]bool{"Yellow branch.": true, "what time is it": false, "apple basket": false, "yes": false, "": false} {
		if confirms(text, "yellow bridge") || triesToConfirm(text, "yellow bridge") != want {
			t.Errorf("%q is misjudged", text)
		}
	}
}
