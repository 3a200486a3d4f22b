package brain

import (
	"context"
	"strings"
	"testing"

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

func TestADoubtfulCommandIsAskedAboutAndRunsOnlyAfterAYes(t *testing.T) {
	t.Parallel()
	for answer, runs := range map[string]bool{"Yes.": true, "No.": false} {
		scene(t, answer, []string{"screenshot please", answer}, func(t *testing.T, s *stage) {
			var expected [][]heard.Answer
			s.Hearer = unsure{Hearer: s.Hearer, expected: &expected}
			s.hold()
			if got := until[event.Hearing](s).Text; got != "take a" {
				t.Errorf("the words so far were %q", got)
			}
			if got := until[event.Response](s); got.Speak != "Did you say “screenshot please”?" || len(got.Actions) > 0 {
				t.Errorf("the first turn gave %+v", got)
			}
			until[event.Idle](s)
			s.hold()
			if got := s.story(); strings.Contains(got, "executing") != runs {
				t.Errorf("the second turn: %s", got)
			}
			if expected[0] != nil || len(expected[1]) != len(reflex.YesNoOrStop) {
				t.Errorf("it expected %v", expected)
			}
		})
	}
}
