package supply

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"jarvis/installer/engines"
	"jarvis/installer/models"
	"jarvis/internal/base/event"
	"jarvis/internal/base/lang"
)

func holding(t *testing.T, names ...string) *Supply {
	s := New(t.Context(), models.Cache{Dir: t.TempDir()}, func(string) bool { return true })
	s.Engines = func() (engines.Engines, error) { return engines.Engines{}, nil }
	for _, name := range names {
		m, _ := s.Cache.Find(name)
		os.MkdirAll(filepath.Dir(s.Cache.Path(m)), 0o700)
		os.WriteFile(s.Cache.Path(m), nil, 0o600)
	}
	return s
}

func TestAMissingLanguageModelIsExplainedInEachLanguage(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{
		"":                   "Everyday commands work without one. Settings offers " + SuggestedLanguageModel(),
		models.LightLanguage: "in Settings: jarvis models get " + models.LightLanguage,
		models.LightSpeech:   "is a speech model",
	} {
		_, err := holding(t, models.LightSpeech).LanguageModel(name)
		said := fmt.Sprint(err, ": ", lang.Remedy(err))
		if !strings.Contains(said, want) || lang.Explain(err).In(lang.Named("hinglish")) == err.Error() {
			t.Errorf("%q: got %v", name, err)
		}
	}
}

func TestAnyInstalledLanguageModelServesButTheSuggestedOneFirst(t *testing.T) {
	t.Parallel()
	for _, want := range []string{models.LightLanguage, SuggestedLanguageModel()} {
		if m, err := holding(t, models.LightLanguage, want).LanguageModel(""); m.Name != want {
			t.Errorf("got %q, %v; want %s", m.Name, err, want)
		}
	}
}

func TestOnlyAKokoroVoiceComesWithTheSharedPart(t *testing.T) {
	t.Parallel()
	s := holding(t, "kokoro-alpha", models.Kokoro, "piper-ljspeech")
	for name, shares := range map[string]bool{"kokoro-alpha": true, "piper-ljspeech": false} {
		files, err := s.Voice(name)
		if err != nil || files.Model == "" || (files.Kokoro != "") != shares {
			t.Errorf("%s: got %+v, %v", name, files, err)
		}
	}
}

func TestTheEnginesAreLookedForUntilTheyAreFound(t *testing.T) {
	t.Parallel()
	s, tries := holding(t), 0
	s.Engines = func() (engines.Engines, error) {
		tries++
		if tries == 1 {
			return engines.Engines{}, errors.New("offline")
		}
		return engines.Engines{Silero: "their own"}, nil
	}
	for _, want := range []string{"", "their own", "their own"} {
		if files, err := s.Activity(); files.Model != want {
			t.Errorf("got %+v, %v", files, err)
		}
	}
	if tries != 2 {
		t.Errorf("%d tries", tries)
	}
}

func TestProgressIsPublishedSeldomAndAtTheEnd(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		var bus event.Bus
		events, _ := bus.Subscribe()
		progress := Publishing(&bus)
		for done := range int64(101) {
			progress("a model", done, 100)
			time.Sleep(10 * time.Millisecond)
		}
		if len(events) != 6 {
			t.Errorf("%d events in a second", len(events))
		}
	})
}
