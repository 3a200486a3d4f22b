package preferences

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"jarvis/installer/models"
	"jarvis/installer/supply"
	"jarvis/internal/base/config"
	"jarvis/internal/base/event"
	"jarvis/internal/base/home"
	"jarvis/internal/base/stock"
	"jarvis/internal/os/sound"
)

// newPanel has some models installed. It knows only the persona "jarvis".
func newPanel(t *testing.T, installed ...string) *Panel {
	h := home.Home{SettingsDir: t.TempDir(), DataDir: t.TempDir()}
	os.Mkdir(h.RunDir(), 0o700)
	cache := models.Cache{Dir: t.TempDir()}
	for _, name := range installed {
		m, _ := cache.Find(name)
		os.MkdirAll(filepath.Dir(cache.Path(m)), 0o700)
		os.WriteFile(cache.Path(m), nil, 0o600)
	}
	live := config.NewLive(h.Settings(), config.Default())
	check := func(_, name string) error {
		if name != "jarvis" {
			return errors.New("no such persona")
		}
		return nil
	}
	return &Panel{
		Store:         Store{Home: h, Settings: live.Get, CheckPersona: check},
		Life:          t.Context(),
		Supply:        supply.New(t.Context(), cache, func(string) bool { return true }),
		Bus:           &event.Bus{},
		Reload:        live.Reload,
		Voice:         func() config.Setting { return live.Get().Voice(live.Get().Assistant.Speaks()) },
		SpeechModel:   func() string { return live.Get().Listen.Model },
		CloseLanguage: func() {},
	}
}

func TestAChoiceGoesIntoTheSettingForTheLanguage(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ language, key, value, setting string }{
		{language: "english", key: speechKey, value: models.Spotter, setting: "listen.model"},
		{language: "hinglish", key: speechKey, value: models.Spotter, setting: "listen.hinglish_model"},
		{language: "english", key: voiceKey, value: "kokoro-alpha", setting: "speak.voice"},
		{language: "hinglish", key: voiceKey, value: stock.SystemVoice, setting: "speak.hinglish_voice"},
		{language: "english", key: modelKey, value: models.LightLanguage, setting: "model.local"},
	} {
		p := newPanel(t, models.Spotter, models.LightLanguage, "kokoro-alpha")
		err := errors.Join(p.Change("assistant.language", c.language), p.Change(c.key, c.value))
		if got := p.Settings().Texts()[c.setting]; got != c.value {
			t.Errorf("%+v: got %q, %v", c, got, err)
		}
	}
}

func TestALocalModelReplacesTheServerAndLeavesTheSettingsWhenRemoved(t *testing.T) {
	t.Parallel()
	p := newPanel(t, models.LightLanguage)
	p.Change("model.preset", "ollama")
	p.Accept(models.LightLanguage)
	isInUse := func(e stock.Entry) bool { return e.Name == models.LightLanguage && e.InUse }
	if p.Settings().Model.IsOutside() || !slices.ContainsFunc(p.Models(), isInUse) {
		t.Errorf("got %+v", p.Settings().Model)
	}
	err := p.RemoveModel(models.LightLanguage)
	if err != nil || p.Settings().Model.Local != "" || p.Supply.About(models.LightLanguage).Installed {
		t.Errorf("got %+v, %v", p.Settings().Model, err)
	}
}

func TestABadValueChangesNothing(t *testing.T) {
	t.Parallel()
	p := newPanel(t)
	bad := map[string]string{
		"assistant.persona": "nobody", autostartKey: "perhaps", modelKey: "unknown", "speak.speed": "9", "assistant.name": "!!!",
		"keys.talk": "ctrl+alt+spcae", "keys.dictate": "Alt+Ctrl+Space", "keys.deny": "enter",
	}
	for key, value := range bad {
		if p.Change(key, value) == nil {
			t.Errorf("%s = %s was taken", key, value)
		}
	}
	if p.Reload() != nil || p.Settings().Assistant.Persona != "jarvis" {
		t.Errorf("got %+v", p.Settings())
	}
}

func TestMutingEndsWhatIsBeingSaid(t *testing.T) {
	t.Parallel()
	p, hushes := newPanel(t), 0
	p.Hush = func() { hushes++ }
	p.Change("speak.muted", "true")
	p.Change("speak.muted", "false")
	if hushes != 1 {
		t.Errorf("hushed %d times", hushes)
	}
}

func TestARefusedDownloadIsReportedAndTheOldChoiceStays(t *testing.T) {
	answer := make(chan struct{})
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		<-answer
		w.WriteHeader(http.StatusForbidden)
	}))
	defer hub.Close()
	t.Setenv("HF_ENDPOINT", hub.URL)
	p, reports := newPanel(t), make(chan error, 2)
	p.Report = func(err error) { reports <- err }
	p.Home.Reach(offeredParakeet)
	err := p.Change(speechKey, models.Spotter)
	fetching := slices.ContainsFunc(p.Models(), func(e stock.Entry) bool { return e.Fetching })
	close(answer)
	if err != nil || !fetching {
		t.Fatalf("no download began: %v", err)
	}
	if <-reports == nil || p.SpeechModel() != models.Parakeet || p.isFetching(models.Spotter) {
		t.Errorf("%s is chosen", p.SpeechModel())
	}
}

func TestParakeetIsOfferedOnceWhereWhisperServes(t *testing.T) {
	t.Parallel()
	p := newPanel(t, models.LightSpeech)
	if _, onOffer := p.Supply.Serving(models.Parakeet); !onOffer {
		t.Skip("this machine has too little memory for Parakeet")
	}
	events, _ := p.Bus.Subscribe()
	p.OfferParakeet()
	p.OfferParakeet()
	if len(events) != 1 || (<-events).Body.(event.Notice).Offer != models.Parakeet {
		t.Errorf("%d notices", len(events))
	}
}

func TestADeviceIsShownByItsWholeNameOrAsNotConnected(t *testing.T) {
	t.Parallel()
	devices := []sound.Info{{Name: "Studio Mic"}}
	if c := deviceChoice("", "", devices, "studio"); c.Current != "Studio Mic" {
		t.Errorf("got %+v", c)
	}
	if c := deviceChoice("", "", devices, "Buds"); c.Options[len(c.Options)-1].Label != "Buds (not connected)" {
		t.Errorf("got %+v", c)
	}
}

func TestTheServerThatIsChosenLastCountsAndEndsAWish(t *testing.T) {
	t.Parallel()
	p := newPanel(t)
	p.wishes.Store(models.Language, wish{name: models.LightLanguage, instead: choiceOf(p.Settings(), models.Language)})
	before := p.wished(models.Language)
	p.Change("model.url", "http://127.0.0.1:1/v1")
	p.Change("model.preset", "ollama")
	if s := p.Settings().Model; s.URL != "" || s.Preset != "ollama" || before.name == "" || p.wished(models.Language).name != "" {
		t.Errorf("got %+v", s)
	}
}

func TestAModelInUseIsNotRemoved(t *testing.T) {
	t.Parallel()
	voice := config.Default().Speak.Voice
	p := newPanel(t, voice)
	if p.RemoveModel(voice) == nil || !p.Supply.About(voice).Installed {
		t.Error("it was removed")
	}
}
