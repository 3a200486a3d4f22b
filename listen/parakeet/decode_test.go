package parakeet

import (
	"math"
	"slices"
	"testing"

	"jarvis/internal/base/heard"
)

// The real model is proved in internal/e2e.

var pieces = []string{"<unk>", "▁fif", "▁Fif", "teen", "ty", "▁minutes", ".", "?", "▁nine", "▁Nein", "<|en|>", "minutes"}

const blank = "blank"

// odds are the probabilities at one step, by piece.
type odds map[string]float64

// play has a decoder take each step, with the model always moving on by a frame.
func play(d *decoder, steps ...odds) heard.Words {
	d.vocabulary, d.frames = newVocabulary(pieces), len(steps)
	for _, step := range steps {
		scores := make([]float32, len(pieces)+1)
		for id, piece := range append(slices.Clone(pieces), blank) {
			scores[id] = float32(math.Log(max(step[piece], 1e-9)))
		}
		d.step(scores, []float32{0, 1, 0, 0, 0})
	}
	return d.words
}

var fifteenMinutes = []odds{
	{blank: 1},
	{"▁Fif": 0.4, "▁fif": 0.3, blank: 0.3},
	{"teen": 0.6, "ty": 0.4},
	{"▁minutes": 0.57, "minutes": 0.4, "ty": 0.03},
	{".": 0.5, "?": 0.4, blank: 0.1},
}

func near(a, b float64) bool { return math.Abs(a-b) < 0.01 }

func TestAWordIsInDoubtOnlyForItsSound(t *testing.T) {
	t.Parallel()
	words := play(&decoder{choose: freely}, fifteenMinutes...)
	if words.Text() != "Fifteen minutes." || !near(words[0].Probability, 0.6) || !near(words[1].Probability, 0.97) {
		t.Fatalf("got %+v", words)
	}
	if !words[0].Contested || words[1].Contested {
		t.Errorf("got %+v", words)
	}
	if words[0].From != frameTime || words[0].To != 3*frameTime || words[1].To != 4*frameTime {
		t.Errorf("the times are %+v", words)
	}
}

func TestAControlTokenIsNotWritten(t *testing.T) {
	t.Parallel()
	if words := play(&decoder{choose: freely}, odds{"<|en|>": 1}, odds{"▁nine": 1}, odds{"<unk>": 1}); words.Text() != "nine" {
		t.Errorf("got %+v", words)
	}
}

func TestARivalTakesTheNextBestTokenWhereThereIsOne(t *testing.T) {
	t.Parallel()
	first := play(&decoder{choose: freely}, fifteenMinutes...)
	r := &rival{doubted: first[0]}
	words := play(&decoder{choose: r.choose}, fifteenMinutes...)
	if words.Text() != "Fifty minutes." || !r.found {
		t.Errorf("got %+v", words)
	}
	r = &rival{doubted: first[1]}
	play(&decoder{choose: r.choose}, fifteenMinutes...)
	if r.found {
		t.Error("a token of 3% made a rival")
	}
}

func TestADictatedTextGetsTheOddsOfItsTokens(t *testing.T) {
	t.Parallel()
	steps := []odds{{blank: 1}, {"▁Nein": 0.8, "▁nine": 0.2}, {".": 0.5, blank: 0.5}}
	for text, want := range map[string]float64{"nine": 0.2, "nein": 0.8, "fifty": 0, "nineé": 0} {
		d := &dictated{rest: text}
		play(&decoder{choose: d.choose}, steps...)
		if !near(math.Exp(d.odds), want) {
			t.Errorf("%q has %v", text, math.Exp(d.odds))
		}
	}
}

func TestSpeechIsFittedOnlyByWhatIsSpare(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ length, spare, want int }{
		{2*stride + 100, 200, 2*stride - 1}, {2*stride + 300, 200, 2*stride + 300}, {1, 0, stride - 1},
	} {
		if got := len(fitted(make([]float32, c.length), c.spare)); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}
