package listen

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"jarvis/internal/base/audio"
	"jarvis/internal/base/heard"
)

// scripted is a recogniser that is told what to hear.
type scripted struct {
	hears func(ctx context.Context, sound []float32, options Options) (heard.Words, error)
	odds  map[string]float64
}

func (scripted) Traits() Traits { return Traits{Glances: true, HasRivals: true} }

func (s scripted) Recognise(ctx context.Context, sound []float32, options Options) (heard.Words, error) {
	return s.hears(ctx, sound, options)
}

func (s scripted) Weigh(_ context.Context, _ []float32, answers []heard.Answer) (odds []float64, _ error) {
	for _, answer := range answers {
		o, listed := s.odds[answer[0]]
		if !listed {
			o = math.Inf(-1)
		}
		odds = append(odds, o)
	}
	return odds, nil
}

// words reads "Sto?@0.4" as a word of that probability.
func words(text string) heard.Words {
	all := heard.Sure(text)
	for i, word := range all {
		if text, probability, doubted := strings.Cut(word.Text, "@"); doubted {
			all[i].Text = text
			all[i].Probability, _ = strconv.ParseFloat(probability, 64)
		}
	}
	return all
}

func always(text string, odds map[string]float64) scripted {
	return scripted{func(context.Context, []float32, Options) (heard.Words, error) { return words(text), nil }, odds}
}

// pair is a room with two recognisers.
type pair struct {
	*room
	first, second Recogniser
}

func (p pair) Recognisers() (first, second Recogniser) { return p.first, p.second }

func (pair) Words(context.Context, int) func(string) bool {
	return among("stop nine no set a timer what time is it thank you for watching news open idea yes of sex good morning")
}

func (p pair) listener() *Listener {
	return NewListener(p.openDevice, p, func() Settings {
		return Settings{Pause: 800 * ms, Limit: 30 * time.Second, Vocabulary: func() Vocabulary { return Vocabulary{Known: []string{"snooze"}} }}
	})
}

func level(amount float32, d time.Duration) []float32 {
	return slices.Repeat([]float32{amount}, audio.Count(d))
}

var aWord = audio.Clip{Rate: audio.SpeechRate, Samples: slices.Concat(level(0, time.Second), level(0.5, 500*ms), level(0, time.Second))}

func TestShortSpeechComesOutInEnglishUnlessItIsForeign(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ why, first, second, want string }{
		{"another script", "Алекса.", "Alexa.", "Alexa."},
		{"a whole command in one", "Вот тайм из ит?", "What time is it?", "What time is it?"},
		{"another language", "Nein.", "Nine.", "Nine."},
		{"a translation", "Wie spät ist es?", "What time is it?", "Wie spät ist es?"},
		{"a translation from another script", "Который час?", "What time is it?", "Который час?"},
		{"a translation that sounds alike", "Guten Morgen.", "Good morning.", "Guten Morgen."},
		{"a rare name", "Inkscape.", "Ink scape.", "Inkscape."},
		{"a command's own word", "Snooze.", "News.", "Snooze."},
		{"a word that only the second hears", "", "Stop.", "Stop."},
		{"words made up for a noise", "", "Thank you for watching.", ""},
		{"a cough", "Uh.", "Thank you.", ""},
		{"two guesses at one", "Yeah.@0.3", "Thank@0.2 you.", ""},
		{"the same guess twice", "Stop.@0.3", "Stop@0.3", "Stop."},
		{"a word that Jarvis is seldom told", "Sex.", "6", "6"},
		{"unless both hear it", "News.", "News.", "News."},
		{"a hesitation", "Uh, set a timer.", "", "Set a timer."},
		{"the same sound as a foreign word", "Ich komme um fünf Uhr.", "", "Ich komme um fünf Uhr."},
	} {
		l := pair{&room{}, always(c.first, map[string]float64{"Stop.": -3}), always(c.second, nil)}.listener()
		if got, err := l.Transcribe(t.Context(), aWord); got != c.want || err != nil {
			t.Errorf("%s: got %q, %v", c.why, got, err)
		}
	}
}

func TestAClatterThatPassesForSpeechGivesOnlySureWords(t *testing.T) {
	t.Parallel()
	clatter := audio.Clip{Rate: audio.SpeechRate, Samples: slices.Concat(level(0, time.Second), level(0.3, 100*ms), level(0, time.Second))}
	for first, want := range map[string]string{"Yes.@0.48": "", "Yes.@0.9": "Yes."} {
		l := pair{&room{}, always(first, nil), always("Yes.", map[string]float64{"Yes.": 0})}.listener()
		text, _ := l.Transcribe(t.Context(), clatter)
		chosen, _ := l.Choose(t.Context(), clatter, []heard.Answer{{"Yes."}})
		if text != want || chosen.Text() != want {
			t.Errorf("%q gave %q, and %q was chosen", first, text, chosen.Text())
		}
	}
}

func TestAWordThatSileroMissesIsHeardIfItIsSure(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		first  string
		length time.Duration
		want   string
	}{{"Stop.@0.7", time.Second, "Stop."}, {"Yeah.@0.4", time.Second, ""}, {"Stop.", time.Minute, ""}} {
		murmur := audio.Clip{Rate: audio.SpeechRate, Samples: level(0.1, c.length)}
		if got, _ := (pair{&room{}, always(c.first, nil), nil}).listener().Transcribe(t.Context(), murmur); got != c.want {
			t.Errorf("%q in %v gave %q", c.first, c.length, got)
		}
	}
}

func TestAfterAForeignSentenceAForeignWordStays(t *testing.T) {
	t.Parallel()
	said := ""
	first := scripted{hears: func(context.Context, []float32, Options) (heard.Words, error) { return words(said), nil }}
	dictation := reader{Listener: pair{&room{}, first, always("Nine.", nil)}.listener()}
	u := utterance{frames: []frame{{samples: make([]float32, frameSize), speech: true, sure: true}}, to: frameTime}
	for _, c := range [][2]string{{"Das sehe ich anders.", ""}, {"Nein.", ""}, {"What time is it?", ""}, {"Nein.", "Nine."}} {
		said = c[0]
		if got, _ := dictation.recognise(t.Context(), func() utterance { return u }); got.Text() != cmp.Or(c[1], said) {
			t.Errorf("%q became %q", said, got.Text())
		}
	}
}

func TestADoubtfulCommandIsLookedAtAgainWithMoreAroundIt(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ near, far, want string }{
		{"Of.@0.3", "Stop.@0.8", "Stop."},
		{"Stop.@0.4", "Of.@0.2", "Stop."},
		{"Stop.@0.6", "Of.", "Stop."},
	} {
		first := scripted{hears: func(_ context.Context, sound []float32, _ Options) (heard.Words, error) {
			if len(sound) > audio.Count(1500*ms) {
				return words(c.far), nil
			}
			return words(c.near), nil
		}}
		if got, _ := (pair{&room{}, first, nil}).listener().Transcribe(t.Context(), aWord); got != c.want {
			t.Errorf("%q, then %q: got %q", c.near, c.far, got)
		}
	}
}

func TestOneOfAFewAnswersIsChosenByItsOdds(t *testing.T) {
	t.Parallel()
	answers := []heard.Answer{{"yes"}, {"no"}, {"7", "seven"}}
	for _, c := range []struct {
		why, free string
		odds      map[string]float64
		want      string
	}{
		{"a plain one needs no odds", "Seven.", nil, "7"},
		{"a misspelt one", "Yas@0.9", map[string]float64{"yes": -0.3, "no": -4}, "yes"},
		{"the free reading tips the scale", "No.@0.5", map[string]float64{"yes": -0.8, "no": -1.5}, "no"},
		{"none fits", "Of.@0.5", map[string]float64{"yes": -2, "no": -5}, ""},
		{"more than an answer", "No idea.", map[string]float64{"no": -0.5}, ""},
	} {
		l := pair{&room{}, always(c.free, nil), always("", c.odds)}.listener()
		got, err := l.Choose(t.Context(), aWord, answers)
		if got.Text() != c.want || err != nil {
			t.Errorf("%s: got %q, %v", c.why, got.Text(), err)
		}
	}
}

// counting hears a word for each half second of speech.
func counting(sound []float32) heard.Words {
	loud := len(slices.DeleteFunc(slices.Clone(sound), func(sample float32) bool { return sample != 0.5 }))
	return words(strings.Repeat("yes ", loud/audio.Count(500*ms)))
}

func TestTheWordsAreShownAsTheyAreSpokenAndASlowGlanceDelaysNothing(t *testing.T) {
	t.Parallel()
	for glanceTakes, wantShown := range map[time.Duration]int{100 * ms: 6, time.Hour: 1} {
		r := &room{hiss: 0.001, speech: [][2]time.Duration{{200 * ms, 3200 * ms}}}
		first := scripted{hears: func(ctx context.Context, sound []float32, options Options) (heard.Words, error) {
			takes := 100 * ms
			if options.Glance {
				takes = glanceTakes
			}
			select {
			case <-time.After(takes):
			case <-ctx.Done():
			}
			return counting(sound), ctx.Err()
		}}
		inRoom(t, r, func(*Listener, func(press, release time.Duration) attempt) {
			var shown []string
			released := make(chan struct{})
			time.AfterFunc(3600*ms, func() { close(released) })
			take := heard.Take{Released: released, SoFar: func(text string) { shown = append(shown, text) }}
			speech, err := pair{r, first, nil}.listener().Hear(context.Background(), take)
			took := time.Since(r.start)
			if len(speech.Words) != 6 || err != nil || took != 3600*ms {
				t.Errorf("glances of %v: %q, %v at %v", glanceTakes, speech.Text(), err, took)
			}
			if len(shown) != wantShown || !slices.IsSorted(shown) {
				t.Errorf("glances of %v showed %q", glanceTakes, shown)
			}
		})
	}
}

// failingOnce fails on the first sound that has a given number of words.
func failingOnce(length int) scripted {
	failed := false
	return scripted{hears: func(_ context.Context, sound []float32, _ Options) (heard.Words, error) {
		words := counting(sound)
		if len(words) == length && !failed {
			failed = true
			return nil, errors.New("out of memory")
		}
		return words, nil
	}}
}

func TestAPartOfADictationThatFailsStopsNoOtherAndCanBeTriedAgain(t *testing.T) {
	t.Parallel()
	r := &room{hiss: 0.001, speech: [][2]time.Duration{{1000 * ms, 1500 * ms}, {3000 * ms, 4000 * ms}, {6000 * ms, 7500 * ms}}}
	inRoom(t, r, func(*Listener, func(press, release time.Duration) attempt) {
		var parts []heard.Part
		write := func(part heard.Part) { parts = append(parts, part) }
		err := pair{r, failingOnce(2), nil}.listener().HearDictation(context.Background(), heard.Take{}, write)
		if err != nil || len(parts) != 3 || parts[0].Text != "yes" || parts[1].Err == nil || parts[2].Text != "yes yes yes" {
			t.Fatalf("%+v, %v", parts, err)
		}
		again := parts[1].Again(context.Background())
		if again.Text != "yes yes" || again.Err != nil {
			t.Errorf("the second try gave %+v", again)
		}
	})
}

func TestARequestWithAPartMissingHasNoWords(t *testing.T) {
	t.Parallel()
	twoParts := slices.Concat(level(0.5, 7*time.Second), level(0, time.Second), level(0.5, 2*time.Second))
	clip := audio.Clip{Rate: audio.SpeechRate, Samples: twoParts}
	deaf := scripted{hears: func(_ context.Context, sound []float32, _ Options) (heard.Words, error) {
		if words := counting(sound); len(words) > 4 {
			return words, nil
		}
		return nil, nil
	}}
	for want, first := range map[string]scripted{"out of memory": failingOnce(4), "no words could be made out": deaf} {
		speech, err := pair{&room{}, first, nil}.listener().HearClip(t.Context(), clip)
		if len(speech.Words) > 0 || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %q, %v", speech.Text(), err)
		}
	}
}
