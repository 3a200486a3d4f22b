package brain

import (
	"context"
	"errors"
	"testing"
	"time"

	"jarvis/internal/base/event"
	"jarvis/internal/base/heard"
)

func TestADictationIsTypedOnlyOnceTheKeyIsUp(t *testing.T) {
	onStage(t, []string{"Dear Asha,"}, func(t *testing.T, s *stage) {
		s.DictationKey(true)
		time.Sleep(time.Second)
		s.expect(ran)
		s.DictationKey(false)
		if got := s.story(); got != "listening transcribing completed idle" {
			t.Errorf("got %s", got)
		}
		s.expect(ran, "Dear Asha,")
	})
}

func TestADictationThatCannotBeTypedIsKept(t *testing.T) {
	onStage(t, []string{"My secret."}, func(t *testing.T, s *stage) {
		s.Brain.Dictate()
		const want = "That is a password field. To get the whole text, say “copy my last dictation”."
		if got := until[event.Error](s).Message; got != want {
			t.Errorf("got %q", got)
		}
		if text, _ := s.LastDictation.Text(); text != "My secret." {
			t.Errorf("it kept %q", text)
		}
	})
}

// patchy fails on a dictation's only part.
type patchy struct{ Hearer }

func (patchy) HearDictation(_ context.Context, take heard.Take, write func(heard.Part)) error {
	again := func(context.Context) heard.Part { return heard.Part{Text: "Dear Asha,"} }
	write(heard.Part{Err: errors.New("out of memory"), Again: again})
	take.Ended()
	return nil
}

func TestAMissingPartOfADictationIsToldOf(t *testing.T) {
	onStage(t, nil, func(t *testing.T, s *stage) {
		s.Hearer = patchy{Hearer: s.Hearer}
		s.Brain.Dictate()
		const want = "A part of the dictation is missing: out of memory. Its sound is kept; say “retry my dictation”."
		if got := until[event.Error](s).Message; got != want {
			t.Errorf("got %q", got)
		}
		if text, err := s.LastDictation.Retry(t.Context()); text != "Dear Asha," || err != nil {
			t.Errorf("got %q, %v", text, err)
		}
	})
}
