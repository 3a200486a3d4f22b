package speak

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"jarvis/internal/base/audio"
)

func TestATextIsPartedIntoItsSentences(t *testing.T) {
	t.Parallel()
	for text, want := range map[string][]string{
		"Done. It is 3.14, Dr. Rao! Why?":          {"Done.", "It is 3.14, Dr. Rao!", "Why?"},
		"# List\n- **one** 🎉\n* [two](http://a.b)": {"List", "one", "two"},
		"ठीक है। चलो":                              {"ठीक है।", "चलो"},
		" ... ":                                    nil,
		strings.Repeat("go ", 41):                  {strings.TrimSpace(strings.Repeat("go ", 40)), "go"},
	} {
		if got := Sentences(text); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

type deadDevice struct{ closed *int }

func (d deadDevice) Close() { *d.closed++ }

func second(context.Context, string) (audio.Clip, error) {
	return audio.Clip{Rate: OutputRate, Samples: make([]float32, OutputRate)}, nil
}

func TestASpeakerThatTakesNoSoundDoesNotHangTheTurn(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		closed := 0
		s := New(second, func(func([]float32)) (Device, error) { return deadDevice{&closed}, nil })
		err := s.Say(t.Context(), "Hello.", func() {})
		if err == nil || !strings.Contains(err.Error(), "stopped taking sound") || closed != 2 {
			t.Errorf("got %v with %d closed", err, closed)
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		err = s.Say(ctx, "Hello.", func() {})
		if !errors.Is(err, context.DeadlineExceeded) || len(s.output.playing) != 0 {
			t.Errorf("got %v with %d clips playing", err, len(s.output.playing))
		}
		s.Close()
	})
}
