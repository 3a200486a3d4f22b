package ears

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"jarvis/internal/base/config"
	"jarvis/internal/base/stock"
	"jarvis/internal/testbed/fakeear"
	"jarvis/listen"
	"jarvis/listen/whisper"
)

const big, light, tiny = "parakeet-v3", "whisper-base", "whisper-tiny"

// workshop is a shelf of models that hear their own names, and notes their loading.
type workshop struct {
	diary
	settings     config.Config
	lightMissing bool
	hubRefuses   bool // Parakeet
	refused      bool
}

func (w *workshop) About(name string) stock.Model {
	about := stock.Model{Installed: name != light || !w.lightMissing, Parakeet: name == big}
	if name == "whisper-hinglish" {
		about.MadeFor = listen.Hinglish
	}
	return about
}

func (w *workshop) Speech(name string) (stock.Files, error) {
	if name == big && w.hubRefuses {
		w.refused = true
		return stock.Files{}, errors.New("refused")
	}
	return stock.Files{Model: name}, nil
}

func (w *workshop) Serving(wanted string) (string, bool) {
	if w.refused {
		return light, true
	}
	return wanted, false
}

func (*workshop) Activity() (stock.Files, error)            { return stock.Files{}, errors.ErrUnsupported }
func (*workshop) FetchSpeech(context.Context, string) error { return nil }
func (*workshop) Whispers() (string, string)                { return tiny, light }

func (w *workshop) load(name string) fake {
	w.note("load " + name)
	return fake{Recogniser: fakeear.Recogniser{Text: name}, workshop: w}
}

func (w *workshop) parakeet(f stock.Files, _ int) (loadedParakeet, error) {
	return w.load(f.Model), nil
}
func (w *workshop) whisper(f stock.Files, _ int) (loadedWhisper, error) { return w.load(f.Model), nil }

type fake struct {
	fakeear.Recogniser
	workshop *workshop
}

func (f fake) Close()                                       { f.workshop.note("free " + f.Text) }
func (f fake) recogniser(whisper.Options) listen.Recogniser { return f.Recogniser }

func (f fake) Skim(context.Context, []float32, whisper.Options) (string, float64, error) {
	return f.Text, 0, nil
}

func (fake) Odds(context.Context, []float32, []string, float64) (float64, error) { return 0, nil }

func newWorkshop() (*workshop, *Models) {
	w := &workshop{settings: config.Default()}
	m := NewModels(func() config.Config { return w.settings }, w, Lexicon{})
	m.loader = w
	return w, m
}

// hearer names the model that hears a request.
func hearer(t *testing.T, m *Models) string {
	first, _ := m.Recognisers()
	words, err := first.Recognise(t.Context(), nil, listen.Options{})
	if err != nil {
		t.Error(err)
	}
	return words.Text()
}

func TestTheRecogniserFitsTheLanguage(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		language, hinglishModel, want string
		full, roman, styled           bool
	}{
		{language: "english", want: big},
		{language: "english", full: true, want: light},
		{language: "hinglish", hinglishModel: "whisper-hinglish", want: "whisper-hinglish", roman: true},
		{language: "hinglish", hinglishModel: big, want: config.Default().Listen.HinglishModel, roman: true, styled: true},
	} {
		w, m := newWorkshop()
		w.settings.Assistant.Language, w.settings.Listen.HinglishModel = c.language, c.hinglishModel
		m.FullWindow = c.full
		got, options := hearer(t, m), m.whisperOptions()
		if got != c.want || options.Roman != c.roman || (options.Style != "") != c.styled {
			t.Errorf("%+v: got %s with %+v", c, got, options)
		}
	}
}

func TestNoTurnWaitsForTheDownloadOfASecondOpinion(t *testing.T) {
	t.Parallel()
	for _, missing := range []bool{true, false} {
		w, m := newWorkshop()
		w.lightMissing = missing
		if _, second := m.Recognisers(); (second == nil) != missing {
			t.Errorf("missing is %v, and the second is %v", missing, second)
		}
	}
}

func TestWhisperTakesOverARequestWhenParakeetIsRefused(t *testing.T) {
	t.Parallel()
	w, m := newWorkshop()
	w.hubRefuses = true
	if got := hearer(t, m); got != light {
		t.Errorf("it was heard by %q", got)
	}
}

func TestWhisperStaysOnlyBrieflyBesideParakeetAndTakesItsPlaceWhenChosen(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		w, m := newWorkshop()
		hearer(t, m)
		m.Skim(t.Context(), nil)
		w.expect(t, "load "+big, "load "+light)
		time.Sleep(time.Minute)
		w.expect(t, "free "+light)

		w.settings.Listen.Model = light
		hearer(t, m)
		m.Tidy()
		time.Sleep(time.Minute)
		w.expect(t, "load "+light, "free "+big)
	})
}

func TestRestKeepsOnlyWhatListensForTheName(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		model string
		wake  bool
		freed []string
	}{
		{model: big, freed: []string{"free " + big, "free " + tiny}},
		{model: big, wake: true, freed: []string{"free " + big}},
		{model: light, wake: true, freed: []string{"free " + light}},
		{model: tiny, wake: true},
		{model: tiny, freed: []string{"free " + tiny}},
	} {
		synctest.Test(t, func(t *testing.T) {
			w, m := newWorkshop()
			w.settings.Listen.Model, w.settings.Listen.Wake = c.model, c.wake
			hearer(t, m)
			m.Odds(t.Context(), listen.Small, nil, nil, 0)
			w.entries = nil
			m.Rest()
			w.expect(t, c.freed...)
		})
	}
}
