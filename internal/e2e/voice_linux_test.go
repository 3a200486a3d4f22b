package e2e

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"jarvis/internal/base/audio"
	"jarvis/internal/base/event"
)

func TestHoldTheKeySpeakAndItIsDone(t *testing.T) {
	recording := shared(t, "speech/command_set-a-timer-for-30-seconds.wav")
	j := newJarvis(t, "listen.close_mic_after_seconds = 1").start()
	icon, speaker := findIcon(t), listenToSpeaker(t)
	idle := icon.picture()

	release := holdKey(t, talkKey)
	next[event.Listening](j)
	eventually(t, "the icon to show listening", func() bool { return icon.picture() != idle })
	listening := icon.picture()
	eventually(t, "the cue", func() bool { return audio.Peak(speaker.samples()) > 0.05 })
	on(t, "paplay", "--device=mic", "--latency-msec=30", recording)
	release()

	if result := next[event.ToolResult](j); result.Tool != "set_timer" || result.Status != event.OK {
		t.Fatalf("got %+v", result)
	}
	next[event.Speaking](j)
	eventually(t, "the icon to show speaking", func() bool { p := icon.picture(); return p != idle && p != listening })
	next[event.Idle](j)
	eventually(t, "the icon to rest", func() bool { return icon.picture() == idle })
	contains(t, j.do(event.OK, "list_timers"), "timer for 30 seconds has")
	contains(t, speaker.words(t, 0), "30 seconds")
}

func TestASpokenQuestionGetsTheModelsSpokenAnswer(t *testing.T) {
	question := utterance(t, "What is the capital of France?")
	j := newJarvis(t, "").withModel().start()
	speaker := listenToSpeaker(t)
	j.speakInto(talkKey, question)
	contains(t, next[event.Response](j).Speak, "Paris")
	next[event.Idle](j)
	contains(t, speaker.words(t, 0), "Paris")
}

func TestATapIsEndedBySilence(t *testing.T) {
	command := utterance(t, "What time is it?")
	j := newJarvis(t, "speak.muted = true").start()
	for _, tap := range []func(){func() { on(t, "xdotool", "key", talkKey) }, func() { j.must("talk") }, func() { findIcon(t).click("Talk") }} {
		tap()
		next[event.Listening](j)
		on(t, "paplay", "--device=mic", command)
		if result := next[event.ToolResult](j); result.Tool != "get_datetime" {
			t.Errorf("got %+v", result)
		}
		next[event.Idle](j)
	}
}

func TestH1OneHoldIsOneTurnWithTheLockKeysOn(t *testing.T) {
	command := utterance(t, "Set a timer for five minutes and thirty seconds.") // long enough for auto-repeat
	j := newJarvis(t, "speak.muted = true").start()
	on(t, "xdotool", "key", "Num_Lock", "Caps_Lock")
	defer on(t, "xdotool", "key", "Num_Lock", "Caps_Lock")
	j.speakInto(talkKey, command)
	contains(t, next[event.Response](j).Speak, "5 minutes and 30 seconds")
	j.must("ask", "what time is it") // a turn that a late repeat had started would come before this one
	eventually(t, "both turns", func() bool { return count[event.Done](j) >= 2 })
	if n := count[event.Listening](j); n != 1 {
		t.Errorf("one hold made %d turns", n)
	}
}

func TestH2ATakenOrInvalidKeyNamesTheOneThatWorks(t *testing.T) {
	newJarvis(t, "").start() // has the default key
	for wanted, why := range map[string]string{talkKey: "another program has it", "ctrl+alt+spcae": "no key named"} {
		t.Run(why, func(t *testing.T) {
			notice := watchNotices(t)
			j := newJarvis(t, `keys.talk = "`+wanted+`"`).start()
			notice(why, "Use Ctrl+Alt+J instead")
			on(t, "xdotool", "key", "ctrl+alt+j")
			next[event.Listening](j)
		})
	}
}

func TestH4WaylandIsToldOfAtTheStart(t *testing.T) {
	notice := watchNotices(t)
	j := newJarvis(t, "")
	j.env = append(j.env, "XDG_SESSION_TYPE=wayland")
	j.start()
	notice("Wayland", "shortcut", program, "talk")
	j.must("talk")
	next[event.Listening](j)
}

func TestM4AndM6AMutedMicrophoneIsNamedAndLaterClosed(t *testing.T) {
	notice := watchNotices(t)
	j := newJarvis(t, "listen.close_mic_after_seconds = 1\nspeak.muted = true").start()
	recorders := func() string { return on(t, "pactl", "list", "short", "source-outputs") }
	eventually(t, "the microphone to be closed at the start", func() bool { return recorders() == "" })
	release := holdKey(t, talkKey)
	next[event.Listening](j)
	if time.Sleep(time.Second); recorders() == "" {
		t.Error("the microphone is not open during a turn")
	}
	release()
	notice("Monitor of Microphone", "gives only silence")
	eventually(t, "the microphone to close", func() bool { return recorders() == "" })
}

func TestS2TheKeyCutsAReplyOffAndTheNextIsAudible(t *testing.T) {
	command := utterance(t, "Set a timer for ten minutes.")
	j := newJarvis(t, "speak.cues = false").start()
	speaker := listenToSpeaker(t)
	for range 8 {
		j.do(event.OK, "set_timer", `{"seconds":5000,"label":"elephant"}`)
	}
	background(t, j.command("ask", "timer status"))
	next[event.Speaking](j)
	eventually(t, "the long reply", func() bool { return audio.Peak(speaker.samples()) > 0.1 })

	release := holdKey(t, talkKey)
	if done := next[event.Done](j); done.Outcome != event.Stopped {
		t.Errorf("the reply ended as %s", done.Outcome)
	}
	// Measured in the speaker's own samples: from 300 ms after the turn stopped, there is nothing.
	quietFrom := len(speaker.samples()) + audio.Count(300*time.Millisecond)
	on(t, "paplay", "--device=mic", "--latency-msec=30", command)
	if peak := audio.Peak(speaker.samples()[quietFrom:]); peak > 0.001 {
		t.Errorf("the speaker went on at %v", peak)
	}
	release()
	next[event.Speaking](j)
	next[event.Idle](j)
	heard := speaker.words(t, quietFrom)
	if contains(t, heard, "minutes"); strings.Contains(heard, "elephant") {
		t.Errorf("the old reply came back: %q", heard)
	}
}

func TestR1NoiseIsNoTextAndARealThankYouIs(t *testing.T) {
	j := newJarvis(t, `listen.vocabulary = ["Jarvis", "open Firefox", "thank you"]`).headless()
	random := rand.New(rand.NewPCG(1, 1))
	fan, level := make([]float32, 3*audio.SpeechRate), 0.0
	for i := range fan {
		level = 0.95*level + 0.02*random.NormFloat64()
		fan[i] = float32(level)
	}
	for name, samples := range map[string][]float32{"silence": make([]float32, len(fan)), "fan": fan, "nothing": nil} {
		file := filepath.Join(j.home, name+".wav")
		os.WriteFile(file, audio.Clip{Rate: audio.SpeechRate, Samples: samples}.WAV(), 0o644)
		if text := j.must("transcribe", file); text != "" {
			t.Errorf("%s was heard as %q", name, text)
		}
		if events := j.must("ask", "--json", "--audio", file); strings.Contains(events, "executing") || !strings.Contains(events, `"unheard"`) {
			t.Errorf("%s: %s", name, events)
		}
	}
	contains(t, j.must("transcribe", utterance(t, "Thank you.")), "thank you")
}

// BenchmarkReleaseToAction times the real path from the key's release to the tool's result. The key is let go as the last
// word ends, or after a pause.
func BenchmarkReleaseToAction(b *testing.B) {
	clip, _ := audio.ReadWAV(shared(b, "speech/command_set-a-timer-for-30-seconds.wav"))
	clip.Samples = clip.Samples[:audio.Count(2050*time.Millisecond)] // where its last word ends
	j := newJarvis(b, "speak.muted = true").start()
	file := filepath.Join(j.home, "command.wav")
	os.WriteFile(file, clip.WAV(), 0o644)
	for _, pause := range []time.Duration{0, 300 * time.Millisecond, time.Second} {
		b.Run("pause="+pause.String(), func(b *testing.B) {
			var total time.Duration
			for b.Loop() {
				release := holdKey(b, talkKey)
				next[event.Listening](j)
				on(b, "paplay", "--device=mic", "--latency-msec=30", file)
				time.Sleep(pause)
				released := time.Now()
				release()
				next[event.ToolResult](j)
				total += j.all()[j.read-1].Time.Sub(released)
				next[event.Idle](j)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(total.Milliseconds())/float64(b.N), "ms/turn")
		})
	}
}
