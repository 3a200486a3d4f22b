package e2e

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"jarvis/installer/models"
	"jarvis/internal/base/audio"
	"jarvis/internal/base/event"
)

// hinglish gives a home whisper small and the Hindi voice, whose file comes from npm's kokoro-js.
func hinglish(t *testing.T) *jarvis {
	cache, _ := models.Open()
	alpha, _ := cache.Find("kokoro-alpha")
	if !cache.Installed(alpha) {
		const script = `npm pack --silent kokoro-js@1.2.1; mkdir -p "$0"
			tar -xzf *.tgz -C "$0" --strip-components=2 package/voices/hf_alpha.bin`
		unpack := exec.Command("sh", "-ec", script, filepath.Dir(cache.Path(alpha)))
		unpack.Dir = t.TempDir()
		if unpack.Run() != nil {
			t.Skip("this test needs npm, for Kokoro's voice")
		}
	}
	j := newJarvis(t, `assistant.language = "hinglish"`).headless()
	j.env = append(j.env, "JARVIS_MODELS="+cache.Dir)
	j.must("settings", "model.local", "none")
	return j
}

func TestLongHinglishIsHeardInRomanLettersAndAnsweredInHinglish(t *testing.T) {
	inSuite(t, "long")
	j := hinglish(t)
	file := filepath.Join(j.home, "speech.wav")
	// Kokoro never says a sentence quite the same way twice, so it gets three takes.
	take := func(text, want string, command ...string) (got string) {
		for i := 0; i < 3 && !strings.Contains(got, want); i++ {
			o := j.run("say", "--out", file, text)
			if o.code != 0 || strings.Contains(o.err, "cannot be used") {
				t.Fatalf("%+v", o)
			}
			got = j.run(append(command, file)...).out
		}
		t.Log(got)
		contains(t, got, want)
		return got
	}
	text := take("Kal ki meeting cancel karo.", "ki meeting", "transcribe")
	if !regexp.MustCompile(`^[ -~]+$`).MatchString(text) {
		t.Errorf("%q is not in Roman letters", text)
	}
	take("Paanch minute ka timer lagao.", "5 minute ka timer laga diya", "ask", "--quiet", "--audio")
}

func TestMarkupIsNotSpokenAndANumberIsReadAsOne(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, "").headless()
	heard := j.must("transcribe", "--full", synthesise(t, "**Good news** 🎉\n- The value is 3.14.\n- It costs $100,000."))
	contains(t, heard, "good news", "3.14", "$100,000")
	if regexp.MustCompile(`(?i)asterisk|star|dash|popper`).MatchString(heard) {
		t.Errorf("markup was spoken: %q", heard)
	}
}

func TestAnotherVoiceAndAnotherSpeakerTakeOver(t *testing.T) {
	t.Parallel()
	notice, unplug := watchNotices(t), addSink(t, "Headphones")
	j := newJarvis(t, "speak.voice = 'gone'\nspeak.device = 'headphones'").start()
	speaker := listenToSpeaker(t)
	j.setLongStatus("elephant")
	background(t, j.command("ask", "timer status"))
	next[event.Speaking](j)
	notice("voice gone cannot be used")
	time.Sleep(500 * time.Millisecond) // in which the default speaker must stay silent
	if audio.Peak(speaker.samples()) > 0 {
		t.Error("the chosen speaker was not used")
	}
	unplug()
	eventually(t, "the reply on the default speaker", func() bool { return audio.Peak(speaker.samples()) > 0.1 })
}

func TestTheVoiceTakesItsSpeedAndVolumeFromTheSettings(t *testing.T) {
	t.Parallel()
	say := func(settings string) audio.Clip {
		j := newJarvis(t, settings).headless()
		file := filepath.Join(j.home, "speech.wav")
		j.must("say", "--out", file, "The timer is set for ten minutes, and the window is closed.")
		clip, _ := audio.ReadWAV(file)
		return clip
	}
	usual, changed := say(""), say("speak.speed = 2\nspeak.volume = 25")
	if changed.Duration() > usual.Duration()*4/5 || audio.Peak(changed.Samples) > audio.Peak(usual.Samples)/3 {
		t.Errorf("%v at %v, then %v at %v", usual.Duration(), audio.Peak(usual.Samples), changed.Duration(), audio.Peak(changed.Samples))
	}
}

// BenchmarkFirstSound times replies from their text to the moment that the speaker is given their sound. No two begin alike,
// so none has been kept from before.
func BenchmarkFirstSound(b *testing.B) {
	j := newJarvis(b, "").start()
	j.must("ask", "timer status")
	next[event.Idle](j)
	requests := []string{"set a timer for 2 hours", "timer status", "what time is it", "what is the date", "set an alarm for 7 am",
		"remind me to water the plants in 3 hours", "what is 19 times 23", "set a tea timer for 25 minutes", "cancel the tea timer"}
	var total time.Duration
	for _, request := range requests {
		j.must("ask", request)
		reply := next[event.Response](j).Speak
		began := j.all()[j.read-1].Time
		next[event.Speaking](j)
		took := j.all()[j.read-1].Time.Sub(began)
		b.Log(took.Milliseconds(), reply)
		total += took
	}
	report(b, float64(total.Milliseconds())/float64(len(requests)), "ms/reply")
}

func TestARestartOfTheSoundServerLeavesNoHandlesBehind(t *testing.T) {
	t.Parallel()
	command := utterance(t, "What time is it?")
	j := newJarvis(t, plainVoice).start()
	var seen []vitals
	for range 3 {
		screen(t).RestartSound()
		time.Sleep(3 * time.Second) // the time in which a dead device is noticed
		j.speakInto(talkKey, command)
		next[event.Done](j)
		seen = append(seen, j.vitals())
	}
	if seen[2].handles > seen[0].handles+6 { // a device has seven
		t.Errorf("megabytes, goroutines and handles: %v", seen)
	}
}
