package listen

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"jarvis/internal/base/audio"
)

func among(words string) func(string) bool {
	return func(word string) bool { return slices.Contains(strings.Fields(words), word) }
}

func TestTheNameIsCutOnlyFromTheFront(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ name, text, rest string }{
		{"Jarvis", "Jarvis, open notes.", "open notes."},
		{"Jarvis", "Hey, Jarvis! Jarvis, what time is it?", "what time is it?"},
		{"Jarvis", "I told Jarvis about it", "I told Jarvis about it"},
		{"Jarvis", "Harvest is late", "Harvest is late"},
		{"Smart Mirror", "OK smart mirror, lock the screen", "lock the screen"},
	} {
		rest, found := Name(c.name).Cut(c.text)
		if rest != c.rest || found != (rest != c.text) {
			t.Errorf("%q: got %q, %v", c.text, rest, found)
		}
	}
}

func TestAClearlyDifferentWordVetoesTheName(t *testing.T) {
	t.Parallel()
	known := among("harvest java is fine travis nervous")
	for text, want := range map[string]bool{
		"Jarvis.": true, "Jarviss, open it": true, "Darvis": true,
		"Harvest": false, "Java is fine": false, "Nervous.": false,
	} {
		if Name("Jarvis").allows(text, known) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

func TestTheVocabularyIsPutRightBySound(t *testing.T) {
	t.Parallel()
	v := Vocabulary{Terms: []string{"Siddharth"}, Apps: []string{"Inkscape", "Mousepad", "Doom"}, Phrases: []string{"focus time"}}
	common := among("call open ink scape the is a time escape tomorrow close mouse bed door")
	trustIn := func(word string) trust {
		if common(word) {
			return meant
		}
		return uncertain
	}
	for text, want := range map[string]string{
		"Call Sidharth tomorrow.": "Call Siddharth tomorrow.",
		"Open ink scape.":         "Open Inkscape.",
		"Fokus time.":             "focus time",
		"Close mouse bed.":        "Close Mousepad.",
		"Open the door.":          "Open the door.",
		"Press escape.":           "Press escape.",
	} {
		if got := v.correct(text, trustIn); got != want {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestAfterTheNameItWaitsForACommandButNotForEver(t *testing.T) {
	t.Parallel()
	name := [2]time.Duration{time.Second, 1500 * ms}
	for what, c := range map[string]struct {
		speech [][2]time.Duration
		heard  time.Duration
		by     time.Duration
	}{
		"silence":               {nil, 0, name[1] + 6*time.Second},
		"a pause in the middle": {[][2]time.Duration{{3000 * ms, 4000 * ms}, {4500 * ms, 5000 * ms}}, 1500 * ms, 7 * time.Second},
		"a television":          {[][2]time.Duration{{3 * time.Second, time.Hour}}, 28850 * ms, 33 * time.Second},
	} {
		r := &room{hiss: 0.001, speech: append(c.speech, name), opensWith: "Jarvis."}
		inRoom(t, r, func(l *Listener, _ func(press, release time.Duration) attempt) {
			ctx, cancel := context.WithCancel(context.Background())
			l.Watch(ctx, Watcher{Name: "Jarvis", Trouble: func(error) {}, Woke: func(hear Hearing, _ bool) {
				defer cancel()
				tapped := make(chan struct{})
				close(tapped)
				text, err := hear(ctx, Controls{Tapped: tapped, Ready: func() {}, Ended: func() {}})
				took := time.Since(r.start)
				if err != nil || (total(text)-c.heard).Abs() > frameTime || took > c.by {
					t.Errorf("%s: %q, %v at %v", what, text, err, took)
				}
			}})
		})
	}
}

func TestADictationLosesAndDoublesNoSoundAndEndsAfterTenMinutes(t *testing.T) {
	t.Parallel()
	// Sentences, then breaths only, then a minute with no pause at all.
	r, want := &room{hiss: 0.001}, time.Duration(0)
	for at, i := time.Second, 0; at < 8*time.Minute; i++ {
		length, pause := []time.Duration{3 * time.Second, 7 * time.Second, time.Minute}[i%3], []time.Duration{time.Second, 200 * ms}[i%2]
		r.speech, want, at = append(r.speech, [2]time.Duration{at, at + length}), want+length, at+length+pause
	}
	last := r.speech[len(r.speech)-1][1] + time.Second
	r.speech, want = append(r.speech, [2]time.Duration{last, time.Hour}), want+MaxDictation-last
	inRoom(t, r, func(l *Listener, _ func(press, release time.Duration) attempt) {
		var got time.Duration
		err := l.Dictate(context.Background(), Controls{Ready: func() {}, Ended: func() {}}, func(text string) {
			piece, _ := time.ParseDuration(text)
			got += piece
		})
		if err != nil || (got-want).Abs() > 40*ms {
			t.Errorf("%v of %v were written, %v", got, want, err)
		}
	})
}

func TestTheNameIsLookedForAfterAPauseAndNotAtEachBreath(t *testing.T) {
	t.Parallel()
	sound := func(level float32, d time.Duration) []float32 { return slices.Repeat([]float32{level}, audio.Count(d)) }
	for _, c := range []struct {
		talk, pause time.Duration
		looks       int
	}{{500 * ms, 400 * ms, 2}, {3 * time.Second, 400 * ms, 1}, {3 * time.Second, 700 * ms, 2}} {
		clip := audio.Clip{Rate: audio.SpeechRate, Samples: slices.Concat(sound(0.5, c.talk), sound(0, c.pause), sound(0.5, time.Second))}
		looks, err := New(nil, &room{}, nil).Wakes(t.Context(), "Jarvis", clip)
		if looks != c.looks || err != nil {
			t.Errorf("%v of talk and a pause of %v: %d looks, %v", c.talk, c.pause, looks, err)
		}
	}
}
