package voices

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"jarvis/internal/base/audio"
	"jarvis/internal/base/config"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/stock"
	"jarvis/speak"
)

var usual, hindiVoice = config.Default().Speak.Voice, config.Default().Speak.HinglishVoice

// studio has every kind of voice, and notes which of them are asked.
type studio struct {
	*Voices
	settings     config.Config
	language     *lang.Language
	broken       []string
	usualMissing bool

	asked   []string
	said    string
	loads   int
	trouble error
}

func newStudio() *studio {
	s := &studio{settings: config.Default(), language: lang.English}
	s.Voices = New(Options{
		Settings: func() config.Config { return s.settings },
		Language: func() *lang.Language { return s.language },
		Shelf:    s,
		Common:   func(context.Context, int) func(string) bool { return func(word string) bool { return word == "timer" } },
		Trouble:  func(err error) { s.trouble = err },
	})
	s.engines = s
	return s
}

func (s *studio) About(string) stock.Model               { return stock.Model{Installed: !s.usualMissing} }
func (s *studio) Voice(name string) (stock.Files, error) { return stock.Files{Model: name}, nil }

func (s *studio) say(name, sentence string) (audio.Clip, error) {
	s.asked, s.said = append(s.asked, name), sentence
	if slices.Contains(s.broken, name) {
		return audio.Clip{}, errors.New("hoarse")
	}
	return audio.Clip{Rate: speak.OutputRate, Samples: slices.Repeat([]float32{0.5}, 2400)}, nil
}

func (s *studio) onServer(_ context.Context, _ config.Speak, sentence string) (audio.Clip, error) {
	return s.say("server", sentence)
}

func (s *studio) bySystem(_ context.Context, sentence string, _ float32) (audio.Clip, error) {
	return s.say("system", sentence)
}

func (s *studio) load(files stock.Files) (localVoice, error) {
	s.loads++
	return local{studio: s, name: files.Model}, nil
}

type local struct {
	studio *studio
	name   string
}

func (l local) Synthesise(_ context.Context, sentence string, _ float32) (audio.Clip, error) {
	return l.studio.say(l.name, sentence)
}

func (l local) Language() string {
	if l.name == hindiVoice {
		return "hi"
	}
	return "en"
}

func (local) Close() {}

// expect checks which voices are asked for a sentence.
func (s *studio) expect(t *testing.T, sentence string, want ...string) error {
	t.Helper()
	s.asked = nil
	_, err := s.Synthesise(t.Context(), sentence)
	if !slices.Equal(s.asked, want) {
		t.Errorf("%q was asked of %q, want %q", sentence, s.asked, want)
	}
	return err
}

func TestTheNextVoiceStandsInAndAFailedOneIsTriedAgainAfterAWhile(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		s := newStudio()
		s.settings.Speak.URL, s.settings.Speak.Voice = "http://127.0.0.1/v1", "mine"
		s.broken = []string{"server", "mine"}
		s.expect(t, "Done.", "server", "mine", usual)
		if s.trouble == nil || !strings.Contains(s.trouble.Error(), s.settings.Speak.URL) {
			t.Errorf("the trouble is %v", s.trouble)
		}
		s.broken = nil
		s.expect(t, "Done.", usual)
		time.Sleep(passedOver)
		s.expect(t, "Done.", "server")
		if s.trouble != nil {
			t.Errorf("the trouble stays: %v", s.trouble)
		}
	})
}

func TestNoStandInIsDownloadedAndTheFirstFaultIsToldInAnyLanguage(t *testing.T) {
	t.Parallel()
	s := newStudio()
	s.settings.Speak.Voice, s.usualMissing = "mine", true
	s.broken = []string{"mine", "system"}
	fault := lang.Explain(s.expect(t, "Done.", "mine", "system"))
	english, hinglish := fault.In(lang.English), fault.In(lang.Named("hinglish"))
	if english != "the voice mine cannot be used: hoarse" || hinglish == english {
		t.Errorf("got %q and %q", english, hinglish)
	}
}

func TestAShortReplyIsKeptThroughARestButNotAChangeOfSpeed(t *testing.T) {
	t.Parallel()
	s, long := newStudio(), strings.Repeat("Done. ", 10)
	s.expect(t, "Done.", usual)
	s.expect(t, long, usual)
	s.Rest()
	s.expect(t, "Done.")
	s.expect(t, long, usual)
	s.settings.Speak.Speed = 2
	s.expect(t, "Done.", usual)
	if s.loads != 2 {
		t.Errorf("the voice was loaded %d times", s.loads)
	}
}

func TestHinglishGoesToItsOwnVoiceWithTheHindiInDevanagari(t *testing.T) {
	t.Parallel()
	s := newStudio()
	s.language = lang.Named("hinglish")
	s.expect(t, "timer laga diya", hindiVoice)
	if !strings.HasPrefix(s.said, "timer ल") || s.Chosen().Key != "speak.hinglish_voice" {
		t.Errorf("%q was said, by the voice of %s", s.said, s.Chosen().Key)
	}
}

type device struct{ closed chan struct{} }

func (d device) Close() { close(d.closed) }

// counting opens devices that take sound in real time.
func counting(opened *atomic.Int32) speak.OpenDevice {
	return func(fill func([]float32)) (speak.Device, error) {
		opened.Add(1)
		d := device{closed: make(chan struct{})}
		go func() {
			for {
				select {
				case <-d.closed:
					return
				case <-time.After(20 * time.Millisecond):
					fill(make([]float32, speak.OutputRate/50))
				}
			}
		}()
		return d, nil
	}
}

func TestTheMuteSilencesAllButTheAlarm(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		var opened atomic.Int32
		s := newStudio()
		s.settings.Speak.Muted = true
		mouth := s.Mouth(counting(&opened))
		defer mouth.Close()
		mouth.Say(t.Context(), "Done.", func() { t.Error("a reply began") })
		mouth.Hum(t.Context())
		mouth.CueListening(t.Context())
		if opened.Load() != 0 {
			t.Error("the speaker was opened")
		}
		err := mouth.Ring(t.Context())
		if err != nil || opened.Load() != 1 {
			t.Errorf("the alarm did not sound: %v", err)
		}
	})
}

func TestAReplyIsWatchedOverWhileItSoundsAndMovesToANewDevice(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		var opened atomic.Int32
		var sounding context.Context
		s := newStudio()
		mouth := s.Mouth(counting(&opened))
		defer mouth.Close()
		mouth.Sounding = func(ctx context.Context, _ string) { sounding = ctx }
		for i, name := range []string{"", "", "Headphones"} {
			mouth.Apply(config.Speak{Device: name})
			during := errors.New("it never began")
			mouth.Say(t.Context(), "Done.", func() { during = sounding.Err() })
			if during != nil || sounding.Err() == nil || int(opened.Load()) != max(1, i) {
				t.Errorf("reply %d: %v during it, %v after it, and %d devices", i, during, sounding.Err(), opened.Load())
			}
		}
	})
}
