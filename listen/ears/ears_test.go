package ears

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"jarvis/internal/base/audio"
	"jarvis/internal/base/config"
	"jarvis/internal/base/event"
	"jarvis/internal/base/heard"
	"jarvis/internal/os/sound"
	"jarvis/internal/testbed/fakeear"
	"jarvis/listen"
)

// diary notes what happens.
type diary struct {
	mu      sync.Mutex
	entries []string
}

func (d *diary) note(entry string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.entries = append(d.entries, entry)
}

// expect checks what has happened since it was last called, in any order.
func (d *diary) expect(t *testing.T, want ...string) {
	t.Helper()
	synctest.Wait()
	d.mu.Lock()
	defer d.mu.Unlock()
	slices.Sort(want)
	slices.Sort(d.entries)
	if !slices.Equal(d.entries, want) {
		t.Errorf("got %q, want %q", d.entries, want)
	}
	d.entries = nil
}

// desk is all that surrounds the ears.
type desk struct {
	diary
	room     fakeear.Room
	ears     *Ears
	bus      event.Bus
	settings config.Config
	busy     bool
	devices  []sound.Info
}

func (d *desk) CueListening(context.Context)       { d.note("opening cue") }
func (d *desk) CueHeard(context.Context)           { d.note("closing cue") }
func (d *desk) Recent() audio.Clip                 { return audio.Clip{Rate: audio.SpeechRate} }
func (d *desk) microphones() ([]sound.Info, error) { return d.devices, nil }
func (d *desk) isBusy(context.Context) bool        { return d.busy }

func (d *desk) lowerOthers() (restore func()) {
	d.note("lowered")
	return sync.OnceFunc(func() { d.note("restored") })
}

// atDesk runs a test on a simulated clock, where any speech is heard as text.
func atDesk(t *testing.T, text string, test func(t *testing.T, d *desk)) {
	synctest.Test(t, func(t *testing.T) {
		d := &desk{settings: config.Default()}
		listener := listen.NewListener(d.room.Open, fakeear.Recogniser{Text: text}, func() listen.Settings {
			return listen.Settings{Pause: time.Second, Limit: time.Minute, Vocabulary: func() listen.Vocabulary { return listen.Vocabulary{} }}
		})
		isStop := func(text string) bool { return text == "stop" }
		d.ears = New(Options{
			Settings: func() config.Config { return d.settings },
			Listener: listener,
			Speaker:  d,
			StopWord: StopWord{Is: isStop, Within: isStop, Stop: func() { d.note("stopped") }},
		})
		d.ears.system = d
		test(t, d)
	})
}

// stay makes it the tray program, which notes each command that follows the name.
func (d *desk) stay(t *testing.T) *Vigil {
	named := func(hear heard.Hearing) {
		go func() {
			speech, _ := hear(t.Context(), tap())
			d.note("command: " + speech.Text())
		}()
	}
	v := d.ears.Stay(&d.bus, named, func(error) {})
	var running sync.WaitGroup
	running.Go(func() { v.Run(t.Context(), "") })
	t.Cleanup(running.Wait)
	return v
}

func (d *desk) speakSoon() {
	time.Sleep(time.Second)
	d.room.Speak(time.Second)
}

func tap() heard.Take {
	tapped := make(chan struct{})
	close(tapped)
	return heard.Take{Tapped: tapped}
}

func TestARecordingHasItsCuesAndLowersOthersIfTheSettingsSaySo(t *testing.T) {
	t.Parallel()
	atDesk(t, "Open it.", func(t *testing.T, d *desk) {
		go d.speakSoon()
		speech, err := d.ears.Hear(t.Context(), tap())
		if speech.Text() != "Open it." || err != nil {
			t.Errorf("got %q, %v", speech.Text(), err)
		}
		d.expect(t, "lowered", "opening cue", "restored", "closing cue")

		d.settings.Listen.LowerOthers = false
		d.ears.Hear(t.Context(), tap())
		d.expect(t, "opening cue", "closing cue")
	})
}

func TestTheMicrophoneOpensUnaskedOnlyWhereThatIsExpected(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		why                            string
		passing, wake, owed, off, busy bool
		opens                          bool
	}{
		{why: "an answer is owed", owed: true, opens: true},
		{why: "it listens for its name anyway", wake: true, opens: true},
		{why: "nothing was asked"},
		{why: "a command hosts the core", passing: true, wake: true, owed: true},
		{why: "follow-ups are off", off: true, wake: true, owed: true},
		{why: "the user is in a call", busy: true, wake: true, owed: true},
	} {
		atDesk(t, "Jarvis, ten minutes.", func(t *testing.T, d *desk) {
			d.settings.Listen.Wake, d.busy = c.wake, c.busy
			if c.off {
				d.settings.Listen.FollowUpSeconds = 0
			}
			if !c.passing {
				d.stay(t)
			}
			var speaking sync.WaitGroup
			speaking.Go(d.speakSoon)
			speech, named := d.ears.HearMore(t.Context(), c.owed, heard.Take{})
			speaking.Wait()
			opened, wasHeard := d.room.Opened.Load() > 0, named && speech.Text() == "ten minutes."
			if opened != c.opens || wasHeard != c.opens {
				t.Errorf("%s: opened %v, and heard %q", c.why, opened, speech.Text())
			}
		})
	}
}

func TestOnlyTheStopWordEndsAReply(t *testing.T) {
	t.Parallel()
	for said, want := range map[string][]string{"stop": {"stopped"}, "Jarvis, stop": {"stopped"}, "go on": nil} {
		atDesk(t, said, func(t *testing.T, d *desk) {
			release, _ := d.ears.Hold()
			defer release()
			d.ears.WatchOver(t.Context(), "It is noon.")
			d.speakSoon()
			time.Sleep(time.Second)
			d.expect(t, want...)
		})
	}
}

func TestTheNameIsListenedForAsTheSettingsChange(t *testing.T) {
	t.Parallel()
	atDesk(t, "Friday, open it.", func(t *testing.T, d *desk) {
		d.settings.Listen.LowerOthers = false
		vigil, s := d.stay(t), d.settings
		try := func(want ...string) {
			t.Helper()
			vigil.Apply(s)
			time.Sleep(time.Second)
			d.room.Speak(2 * time.Second)
			time.Sleep(3 * time.Second)
			d.expect(t, want...)
			if d.room.InUse.Load() != s.Listen.Wake {
				t.Errorf("the microphone is not as listen.wake = %v wants it", s.Listen.Wake)
			}
		}
		try()
		s.Listen.Wake = true
		try()
		s.Assistant.Name = "Friday"
		try("command: open it.", "closing cue")
		s.Listen.Wake = false
		try()
	})
}

func TestAChosenMicrophoneIsMovedToOnlyIfAnotherIsInUse(t *testing.T) {
	t.Parallel()
	for plugged, moves := range map[string]bool{"Studio Mic": true, "Other Mic": false} {
		atDesk(t, "", func(t *testing.T, d *desk) {
			d.settings.Listen.Device = "studio"
			d.devices = []sound.Info{{Name: fakeear.DeviceName, Default: true}, {Name: plugged}}
			d.stay(t)
			release, _ := d.ears.Hold()
			defer release()
			time.Sleep(devicePoll + time.Second)
			if moved := d.room.Opened.Load() > 1; moved != moves {
				t.Errorf("with %s plugged in, moved is %v", plugged, moved)
			}
		})
	}
}

func TestListeningAllDayOnBluetoothIsWarnedOf(t *testing.T) {
	t.Parallel()
	d := &desk{devices: []sound.Info{{Name: "Buds", Default: true, Bluetooth: true}, {Name: "Desk"}}}
	err := bluetoothWarning(d, config.Listen{Wake: true})
	if err == nil || !strings.Contains(err.Error(), "“Buds”") {
		t.Errorf("got %v", err)
	}
	for _, s := range []config.Listen{{}, {Wake: true, Device: "Desk"}} {
		if err := bluetoothWarning(d, s); err != nil {
			t.Errorf("%+v: %v", s, err)
		}
	}
}
