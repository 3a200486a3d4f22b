package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"jarvis/internal/base/audio"
	"jarvis/internal/base/event"
)

func TestACommandSpokenWithTheKeyHeldIsDoneShownAndAnsweredAloud(t *testing.T) {
	t.Parallel()
	command := utterance(t, "Set a timer for ten minutes.")
	j := newJarvis(t, "listen.close_mic_after_seconds = 1").start()
	icon, speaker := findIcon(t), listenToSpeaker(t)
	idle := icon.picture()

	release := holdKey(t, talkKey)
	next[event.Listening](j)
	eventually(t, "the icon to show listening", func() bool { return icon.picture() != idle })
	listening := icon.picture()
	eventually(t, "the cue", func() bool { return audio.Peak(speaker.samples()) > 0.05 })
	speak(t, command)
	release()

	j.expectTool("set_timer")
	next[event.Speaking](j)
	eventually(t, "the icon to show speaking", func() bool { return !slices.Contains([]uint32{idle, listening}, icon.picture()) })
	next[event.Idle](j)
	eventually(t, "the icon to rest", func() bool { return icon.picture() == idle })
	contains(t, j.do(event.OK, "list_timers"), "timer for 10 minutes has")
	contains(t, speaker.words(t, 0), "timer set", "minutes")
	eventually(t, "the microphone to close", func() bool {
		changes := bodies[event.Microphone](j.all())
		return !changes[len(changes)-1].Open
	})
}

func TestATapIsEndedBySilence(t *testing.T) {
	t.Parallel()
	command := utterance(t, "What time is it?")
	j := newJarvis(t, muted).start()
	for _, tap := range []func(){
		func() { on(t, "xdotool", "key", talkKey) },
		func() { j.must("talk") },
		func() { findIcon(t).click("Talk") },
	} {
		tap()
		next[event.Listening](j)
		speak(t, command)
		j.expectTool("get_datetime")
		next[event.Idle](j)
	}
}

func TestOneHoldIsOneTurnWithTheLockKeysOn(t *testing.T) {
	t.Parallel()
	command := utterance(t, "Set a timer for ten minutes.") // long enough for auto-repeat
	j := newJarvis(t, muted).start()
	on(t, "xdotool", "key", "Num_Lock", "Caps_Lock")
	j.speakInto(talkKey, command)
	contains(t, next[event.Response](j).Speak, "10 minutes")
	j.must("ask", "what time is it") // a turn that a late repeat had started would come before this one
	eventually(t, "both turns", func() bool { return count[event.Done](j) >= 2 })
	if n := count[event.Listening](j); n != 1 {
		t.Errorf("one hold made %d turns", n)
	}
}

func TestOnWaylandWithNoPortalAShortcutIsSuggestedAtTheStart(t *testing.T) {
	t.Parallel()
	notice := watchNotices(t)
	j := newJarvis(t, muted)
	j.env = append(j.env, "XDG_SESSION_TYPE=wayland")
	j.start()
	notice("Wayland", "shortcut", program, "talk")
	j.must("talk")
	next[event.Listening](j)
}

func TestTheKeyCutsAReplyOffAndTheNextIsAudible(t *testing.T) {
	t.Parallel()
	command := utterance(t, "Set a timer for ten minutes.")
	j := newJarvis(t, "speak.cues = false").start()
	speaker := listenToSpeaker(t)
	j.setLongStatus("elephant")
	background(t, j.command("ask", "timer status"))
	next[event.Speaking](j)
	eventually(t, "the long reply", func() bool { return audio.Peak(speaker.samples()) > 0.1 })

	release := holdKey(t, talkKey)
	if done := next[event.Done](j); done.Outcome != event.Stopped {
		t.Errorf("the reply ended as %s", done.Outcome)
	}
	// Measured in the speaker's own samples: from 300 ms after the turn stopped, there is nothing.
	quietFrom := len(speaker.samples()) + audio.Count(300*time.Millisecond)
	speak(t, command)
	if peak := audio.Peak(speaker.samples()[quietFrom:]); peak > 0.001 {
		t.Errorf("the speaker went on at %v", peak)
	}
	release()
	next[event.Speaking](j)
	next[event.Idle](j)
	heard := speaker.words(t, quietFrom)
	contains(t, heard, "minutes")
	if strings.Contains(heard, "elephant") {
		t.Errorf("the old reply came back: %q", heard)
	}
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
				speak(b, file)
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
