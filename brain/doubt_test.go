package brain

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"jarvis/brain/reflex"
	"jarvis/internal/base/event"
	"jarvis/internal/base/heard"
)

// unsure doubts each word but the last of what it hears, and keeps the answers that it was told to expect.
type unsure struct {
	Hearer
	expected *[][]heard.Answer
}

func (u unsure) Hear(ctx context.Context, take heard.Take) (heard.Speech, error) {
	*u.expected = append(*u.expected, take.Expected)
	take.SoFar("take a")
	speech, err := u.Hearer.Hear(ctx, take)
	for i := range len(speech.Words) - 1 {
		speech.Words[i].Probability = 0.2
	}
	speech.SecondOpinion = func(context.Context) heard.Words { return nil }
	return speech, err
}

func (s *stage) bodies() (bodies []event.Body) {
	time.Sleep(20 * time.Second)
	for len(s.events) > 0 {
		bodies = append(bodies, (<-s.events).Body)
	}
	return bodies
}

func holds[T event.Body](bodies []event.Body, fits func(T) bool) bool {
	return slices.ContainsFunc(bodies, func(b event.Body) bool { body, is := b.(T); return is && fits(body) })
}

func TestADoubtfulCommandIsAskedAboutAndRunsOnlyAfterAYes(t *testing.T) {
	for answer, runs := range map[string]bool{"Yes.": true, "No.": false} {
		onStage(t, answer, []string{"screenshot please", answer}, func(t *testing.T, s *stage) {
			var expected [][]heard.Answer
			s.Hearer = unsure{s.Hearer, &expected}
			s.hold()
			first := s.bodies()
			if !holds(first, func(r event.Response) bool { return r.Speak == "Did you say “screenshot please”?" }) ||
				!holds(first, func(h event.Hearing) bool { return h.Text == "take a" }) || holds(first, func(event.Executing) bool { return true }) {
				t.Errorf("the first turn: %+v", first)
			}
			s.hold()
			if second := s.bodies(); holds(second, func(e event.Executing) bool { return e.Tool == "screenshot" }) != runs {
				t.Errorf("the second turn: %+v", second)
			}
			if expected[0] != nil || len(expected[1]) != len(reflex.YesNoOrStop) {
				t.Errorf("it expected %v", expected)
			}
		})
	}
}

// patchy fails on a dictation's only part.
type patchy struct{ Hearer }

func (patchy) HearDictation(_ context.Context, take heard.Take, write func(heard.Part)) error {
	write(heard.Part{Err: errors.New("out of memory"), Again: func(context.Context) heard.Part { return heard.Part{Text: "Dear Asha,"} }})
	take.Ended()
	return nil
}

func TestAMissingPartOfADictationIsToldOf(t *testing.T) {
	onStage(t, "", nil, func(t *testing.T, s *stage) {
		s.Hearer, s.Replacements = patchy{s.Hearer}, func() map[string]string { return nil }
		s.Brain.Dictate()
		const want = "A part of the dictation is missing: out of memory. Its sound is kept; say “retry my dictation”."
		if bodies := s.bodies(); !holds(bodies, func(e event.Error) bool { return e.Message == want }) {
			t.Errorf("got %+v", bodies)
		}
		if text, err := s.LastDictation.Retry(t.Context()); text != "Dear Asha," || err != nil {
			t.Errorf("got %q, %v", text, err)
		}
	})
}
