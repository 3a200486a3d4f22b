package speak

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"jarvis/internal/base/audio"
)

func TestASentenceIsPartedWhereTheRestWillBeReadyInTime(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		sentence string
		pace     float64
		want     string
	}{
		{"Timer set for 2 hours.", 0.2, "Timer set,|for 2 hours."},
		{"Timer set for 2 hours.", 0.9, "Timer set for 2 hours."},
		{"Well, it depends on the season.", 0.9, "Well,|it depends on the season."},
		{"The capital of France is Paris.", 0.2, "The capital of France,|is Paris."},
		{"That's 437.", 0.2, "That's,|437."},
		{"That's 1234567890.", 0.2, "That's 1234567890."},
		{"It is what it is.", 0.2, "It is what it is."},
		{"Done.", 0.2, "Done."},
		{"Yes, the old bridge over the river was closed last winter because its two stone towers had begun to lean.", 0.2,
			"Yes,|the old bridge over the river was closed last winter,|because its two stone towers had begun to lean."},
	} {
		if got := strings.Join(clauses(c.sentence, true, c.pace), "|"); got != c.want {
			t.Errorf("at %v, got %q", c.pace, got)
		}
	}
}

// tape is a speaker on the simulated clock, which keeps what it has played.
type tape struct {
	mu     sync.Mutex
	played []float32
	stop   context.CancelFunc
}

func (d *tape) Close() { d.stop() }

func (d *tape) open(fill func([]float32)) (Device, error) {
	ctx, stop := context.WithCancel(context.Background())
	d.stop = stop
	go func() {
		for ; ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
			buffer := make([]float32, count(10*time.Millisecond))
			fill(buffer)
			d.mu.Lock()
			d.played = append(d.played, buffer...)
			d.mu.Unlock()
		}
	}()
	return d, nil
}

// take returns what has been played since it was last called.
func (d *tape) take() (played []float32) {
	d.mu.Lock()
	defer d.mu.Unlock()
	played, d.played = d.played, nil
	return played
}

// hum is a voice that takes 10 ms to make the 50 ms of each letter.
func hum(_ context.Context, text string) (audio.Clip, error) {
	letters := time.Duration(len(text))
	time.Sleep(letters * 10 * time.Millisecond)
	return audio.Clip{Rate: OutputRate, Samples: slices.Repeat([]float32{0.5}, count(letters*50*time.Millisecond))}, nil
}

func isSound(sample float32) bool { return sample != 0 }

func TestTheFirstClauseSoundsBeforeTheRestIsMadeAndNoGapFollowsIt(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		device := &tape{}
		s := New(hum, device.open)
		defer time.Sleep(time.Second)
		defer s.Close()
		const head, sentence = "Timer set,", "Timer set for 2 hours and 10 minutes."
		s.Say(t.Context(), sentence, func() {})
		played := device.take()
		onset := slices.IndexFunc(played, isSound)
		if onset > count(time.Duration(len(head)+1)*10*time.Millisecond) {
			t.Errorf("the first sound came after %d samples", onset)
		}
		if speech := played[onset:][:count(time.Duration(len(sentence))*50*time.Millisecond)]; slices.Contains(speech, 0) {
			t.Error("the sentence has a gap")
		}
	})
}

func TestOnlyAnIdleSpeakerGetsALeadIn(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		device := &tape{}
		s := New(hum, device.open)
		s.LeadIn = func() time.Duration { return 500 * time.Millisecond }
		defer time.Sleep(time.Second)
		defer s.Close()
		for _, c := range []struct{ after, silence time.Duration }{
			{silence: 500 * time.Millisecond},
			{after: time.Second, silence: 50 * time.Millisecond},
			{after: time.Minute, silence: 500 * time.Millisecond},
		} {
			time.Sleep(c.after)
			device.take()
			s.Say(t.Context(), "Done.", func() {})
			silence := slices.IndexFunc(device.take(), isSound)
			if silence < count(c.silence-10*time.Millisecond) || silence > count(c.silence+20*time.Millisecond) {
				t.Errorf("%v after the last reply, %d samples of silence came first", c.after, silence)
			}
		}
	})
}
