package e2e

import (
	"maps"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"jarvis/internal/base/audio"
	"jarvis/internal/base/event"
)

func loudness(samples []float32) float64 {
	sum := 0.0
	for _, s := range samples {
		sum += float64(s * s)
	}
	return math.Sqrt(sum / float64(len(samples)))
}

// inTheKitchen adds a stretch of its noise to each recording, 10 dB below it.
func inTheKitchen(t testing.TB, files []string, random *rand.Rand) (noisy []string) {
	kitchen := samplesOf(shared(t, "noise/doing_the_dishes.wav"))
	for _, file := range files {
		samples := samplesOf(file)
		noise := kitchen[random.IntN(len(kitchen)-len(samples)):][:len(samples)]
		gain := float32(loudness(samples) / loudness(noise) / math.Sqrt(10))
		for i := range samples {
			samples[i] += gain * noise[i]
		}
		noisy = append(noisy, save(t, filepath.Base(file), samples))
	}
	return noisy
}

// sameAction is the share of recordings that lead to what their transcripts do, with no question asked.
func (j *jarvis) sameAction(files []string) float64 {
	said, heard := transcripts(j.t), j.transcribe(files)
	var sentences []string
	for _, h := range heard {
		sentences = append(sentences, h.Text, said[filepath.Base(h.File)])
	}
	actions, same := j.explained(sentences), 0
	for i, h := range heard {
		if h.Text != "" && h.Ask == "" && actions[2*i] == actions[2*i+1] {
			same++
		} else {
			j.t.Logf("%s: %q %s", filepath.Base(h.File), h.Text, h.Ask)
		}
	}
	return float64(same) / float64(len(files))
}

// chosenRightly is the share of lone words that are chosen rightly among all of them.
func (j *jarvis) chosenRightly(files []string) float64 {
	said, vocabulary, right := transcripts(j.t), map[string]bool{}, 0
	for _, file := range recordings(j.t, "speech/word_*") {
		vocabulary[said[filepath.Base(file)]] = true
	}
	for _, h := range j.transcribe(files, "--among", strings.Join(slices.Sorted(maps.Keys(vocabulary)), ",")) {
		if h.Text == said[filepath.Base(h.File)] {
			right++
		} else {
			j.t.Logf("%s: %q", filepath.Base(h.File), h.Text)
		}
	}
	return float64(right) / float64(len(files))
}

// BenchmarkHearing reports how often what people said is acted on rightly. The speakers of lone words are in two halves, of
// which the first is for choosing thresholds.
func BenchmarkHearing(b *testing.B) {
	j, commands, random := newJarvis(b, "").headless(), recordings(b, "speech/command_*"), rand.New(rand.NewPCG(16, 10))
	report(b, 100*j.sameAction(commands), "%commands")
	report(b, 100*j.sameAction(inTheKitchen(b, slices.Repeat(commands, 8), random)), "%in-noise")
	report(b, 100*j.chosenRightly(recordings(b, "speech/word_*_[0-6]???????_*")), "%tuning-words")
	report(b, 100*j.chosenRightly(recordings(b, "speech/word_*_[7-9a-f]???????_*")), "%other-words")
	said, others, taken := transcripts(b), 0, 0
	for _, h := range j.transcribe(recordings(b, "speech/word_*_[7-9a-f]???????_*"), "--among", "yes,no,stop") {
		word := said[filepath.Base(h.File)]
		if word == "yes" || word == "no" || word == "stop" {
			continue
		}
		others++
		if h.Text != "" {
			taken++
			b.Logf("%s was taken for %s", word, h.Text)
		}
	}
	report(b, 100*float64(taken)/float64(others), "%taken-for-yes-no-stop")
}

func TestPeoplesCommandsLeadToTheActionsOfTheirTranscripts(t *testing.T) {
	t.Parallel()
	if share := newJarvis(t, "").headless().sameAction(recordings(t, "speech/command_*")); share < 0.9 {
		t.Errorf("only %.0f%% do", 100*share)
	}
}

// hears checks what is heard in each text's utterance. One call takes them all, so that the models load once.
func (j *jarvis) hears(check func(said, heard string), texts []string, flags ...string) {
	var files []string
	for _, text := range texts {
		files = append(files, utterance(j.t, text))
	}
	all := j.transcribe(files, flags...)
	if len(all) != len(texts) {
		j.t.Fatalf("%d transcripts for %d files", len(all), len(texts))
	}
	for i, h := range all {
		check(texts[i], h.Text)
	}
}

func TestAShortWordAndARealThankYouAreRecognised(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, `listen.vocabulary = ["Jarvis", "open Firefox", "thank you"]`).headless()
	j.hears(func(said, heard string) { contains(t, heard, strings.TrimSuffix(said, ".")) }, []string{"Yes.", "Stop.", "Thank you."})
}

func TestALoneWordIsChosenAmongAFewOrGivesNoText(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, "").headless()
	want := map[string]string{"Yes.": "yes", "Seven.": "7", "Go back.": "go back", "Window.": "", "No, open the other one.": ""}
	j.hears(func(said, heard string) {
		if heard != want[said] {
			t.Errorf("%q was taken for %q", said, heard)
		}
	}, slices.Sorted(maps.Keys(want)), "--among", "yes,no,7,go back")
	contains(t, j.run("transcribe", "--among", "yes,?", utterance(t, "Yes.")).err, "needs a word")
}

func TestLongTheHardestSpeakersLoneWordsAreChosenRightly(t *testing.T) {
	inSuite(t, "long")
	if share := newJarvis(t, "").headless().chosenRightly(recordings(t, "speech/word_*_563aa4e6_*")); share < 0.9 {
		t.Errorf("only %.0f%% are right", 100*share)
	}
}

func TestAShortEnglishWordIsNotWrittenInAnotherScript(t *testing.T) {
	t.Parallel()
	for _, h := range newJarvis(t, "").headless().transcribe(recordings(t, "wake/other/alexa_2[0-5]*")) {
		if !strings.HasPrefix(h.Text, "Alexa") || h.Model != "parakeet-v3" {
			t.Errorf("got %+v", h)
		}
	}
}

// coughs are two bursts of rough, falling sound.
func coughs(random *rand.Rand) []float32 {
	samples, low := make([]float32, 2*audio.SpeechRate), 0.0
	for _, start := range []time.Duration{500 * time.Millisecond, 900 * time.Millisecond} {
		for i := range audio.Count(350 * time.Millisecond) {
			at := float64(i) / audio.SpeechRate
			low = 0.7*low + 0.3*random.NormFloat64()
			voice := math.Mod(at*(220-150*at), 1) - 0.5
			samples[audio.Count(start)+i] = float32(min(1, at*200) * math.Exp(-12*at) * (0.6*low + 0.4*voice))
		}
	}
	return samples
}

func TestSilenceAndAFanGiveNoTextAndNoAction(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, `listen.vocabulary = ["Jarvis", "open Firefox", "thank you"]`).headless()
	random := rand.New(rand.NewPCG(1, 1))
	fan, level := make([]float32, 3*audio.SpeechRate), 0.0
	for i := range fan {
		level = 0.95*level + 0.02*random.NormFloat64()
		fan[i] = float32(level)
	}
	for name, samples := range map[string][]float32{"silence": make([]float32, len(fan)), "fan": fan, "nothing": nil} {
		file := save(t, name+".wav", samples)
		if text := j.must("transcribe", file); text != "" {
			t.Errorf("%s was heard as %q", name, text)
		}
		events := j.must("ask", "--json", "--audio", file)
		if strings.Contains(events, "executing") || !strings.Contains(events, `"unheard"`) {
			t.Errorf("%s: %s", name, events)
		}
	}
}

func TestACoughGivesNoText(t *testing.T) {
	t.Parallel()
	hearsNothingIn(t, save(t, "cough.wav", coughs(rand.New(rand.NewPCG(1, 2)))))
}

func TestLongAKitchenGivesNoText(t *testing.T) {
	inSuite(t, "long")
	var files []string
	for part := range slices.Chunk(samplesOf(shared(t, "noise/doing_the_dishes.wav")), 4*audio.SpeechRate) {
		files = append(files, save(t, "kitchen.wav", part))
	}
	hearsNothingIn(t, files...)
}

func hearsNothingIn(t *testing.T, files ...string) {
	j := newJarvis(t, "").headless()
	for _, h := range slices.Concat(j.transcribe(files), j.transcribe(files, "--among", "yes,no,stop")) {
		if h.Text != "" {
			t.Errorf("%s was heard as %q", h.File, h.Text)
		}
	}
}

func TestTheUsersOwnWordsWinOverASoundAlike(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, `listen.vocabulary = ["Siddharth", "Kathryn"]`) // and Mousepad, from the desktop's menu
	want := map[string]string{"Remind me to call Sidart.": "Siddharth", "Send it to Catherine.": "Kathryn", "Open mouse pad.": "Mousepad"}
	j.hears(func(said, heard string) { contains(t, heard, want[said]) }, slices.Sorted(maps.Keys(want)))
}

func TestTheWordsAppearWhileTheKeyIsHeld(t *testing.T) {
	t.Parallel()
	request := utterance(t, "Remind me tomorrow at nine in the morning to take the parcel to the post office.")
	j := newJarvis(t, muted).start()
	release := holdKey(t, talkKey)
	next[event.Listening](j)
	speak(t, request)
	for !strings.Contains(next[event.Hearing](j).Text, "post office") {
	}
	release()
	contains(t, next[event.Heard](j).Text, "parcel to the post office")
	j.expectTool("set_reminder")
}

func TestLongSpeechIsCutWithNoWordLostOrDoubled(t *testing.T) {
	inSuite(t, "long")
	j, said := newJarvis(t, "").headless(), transcripts(t)
	var whole []float32
	var text string
	apart, files := 0, recordings(t, "speech/libri_533-1066-000[2-8].wav")
	for _, h := range j.transcribe(files) {
		wrong, _ := wordErrors(said[filepath.Base(h.File)], h.Text)
		whole = append(whole, samplesOf(h.File)...)
		text += " " + said[filepath.Base(h.File)]
		apart += wrong
	}
	heard := j.must("transcribe", save(t, "whole.wav", whole))
	wrong, words := wordErrors(text, heard)
	if wrong > apart+2 {
		t.Errorf("%d of %d words are wrong, and %d in the sentences one by one: %s", wrong, words, apart, heard)
	}
}
