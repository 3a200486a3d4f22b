package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"jarvis/internal/base/audio"
	"jarvis/internal/base/event"
)

const dictationKey = "ctrl+alt+shift+space"

// awake starts a copy that listens for its name.
func awake(t testing.TB, settings string) *jarvis {
	j := newJarvis(t, "listen.wake = true\n"+settings).start()
	j.awaitRecording()
	return j
}

func (j *jarvis) awaitRecording() {
	eventually(j.t, "the microphone to open", func() bool { return isRecorded(j.t) })
	time.Sleep(500 * time.Millisecond) // the device is listed before its samples flow
}

func (j *jarvis) awaitFollowUp() {
	for !next[event.Listening](j).FollowUp {
	}
	time.Sleep(300 * time.Millisecond)
}

// setLongStatus makes "timer status" a long reply.
func (j *jarvis) setLongStatus(label string) {
	for range 6 {
		j.do(event.OK, "set_timer", `{"seconds":5000,"label":"`+label+`"}`)
	}
}

// It speaks into the few seconds of a follow-up, so it runs alone.
func TestTheNameACommandAFollowUpAndAStopAreHeardAndARemarkIsNot(t *testing.T) {
	name, command := utterance(t, "Jarvis."), utterance(t, "What time is it?")
	followUp := utterance(t, "How much time is left on my timer?")
	stop, remark := utterance(t, "Stop."), utterance(t, "We had pasta with the neighbours last night.")
	j := awake(t, "")
	j.setLongStatus("elephant")
	eventually(t, "the last reply", func() bool { return count[event.Done](j) == 6 })
	j.passOverEvents()

	speak(t, name)
	next[event.Listening](j)
	speak(t, command)
	j.expectTool("get_datetime")
	j.awaitFollowUp()
	speak(t, followUp)
	j.expectTool("list_timers")
	next[event.Speaking](j)
	time.Sleep(time.Second)
	speak(t, stop)
	if done := next[event.Done](j); done.Outcome != event.Stopped {
		t.Fatalf("the reply ended as %s", done.Outcome)
	}

	j.must("ask", "what time is it")
	j.awaitFollowUp()
	turns := count[event.Done](j)
	speak(t, remark)
	next[event.Idle](j)
	if count[event.Done](j) != turns {
		t.Error("a remark began a turn")
	}
}

func TestTheNameBeginsACommandAndAMentionDoesNot(t *testing.T) {
	t.Parallel()
	mention, command := utterance(t, "I told Jarvis about it."), utterance(t, "Jarvis, set a timer for ten minutes.")
	j := awake(t, muted)
	speak(t, mention)
	time.Sleep(time.Second) // a pause that ends the utterance
	speak(t, command)
	contains(t, next[event.Response](j).Speak, "10 minutes")
	if n := count[event.Listening](j); n != 1 {
		t.Errorf("it listened %d times", n)
	}
}

func TestAPersonsVoiceWakesIt(t *testing.T) {
	t.Parallel()
	name := shared(t, "wake/jarvis/00a97647-55b9-4f62-be20-8e4b0ee510b0.wav")
	contains(t, newJarvis(t, "").headless().must("wake", name), `"wakes":1`)
}

func TestAnyNameWakesItAndOtherWordsDoNot(t *testing.T) {
	t.Parallel()
	j, file := newJarvis(t, "").headless(), utterance(t, "Hey Friday, what time is it?")
	contains(t, j.must("wake", "--name", "Friday", file), `"wakes":1`)
	contains(t, j.must("wake", file), `"wakes":0`)
	for _, text := range []string{"Harvest is late this year.", "Darvish."} {
		contains(t, j.must("wake", utterance(t, text)), `"wakes":0`)
	}
}

func TestItsOwnVoiceStartsAndStopsNothing(t *testing.T) {
	t.Parallel()
	j := awake(t, `speak.device = "Microphone"`)
	j.do(event.OK, "set_timer", `{"seconds":5000,"label":"Jarvis, stop. Jarvis, what time is it"}`)
	next[event.Done](j)
	j.must("ask", "timer status")
	next[event.Speaking](j)
	if done := next[event.Done](j); done.Outcome != event.Completed {
		t.Errorf("the reply ended as %s", done.Outcome)
	}
	j.awaitFollowUp()
	next[event.Idle](j)
	if count[event.Done](j) != 2 {
		t.Error("its voice began a turn")
	}
}

func TestAFourChannelMicrophoneIsHeardAndThenUnplugged(t *testing.T) {
	t.Parallel()
	command := utterance(t, "Jarvis, what time is it?")
	unplug := addSink(t, "Array", "channels=4", "channel_map=front-left,front-right,rear-left,rear-right")
	j := awake(t, muted+"listen.device = 'array'")
	contains(t, j.must("devices"), "Array")
	on(t, "paplay", "--device=Array", "--channel-map=front-right", "--no-remix", command)
	j.expectTool("get_datetime")
	next[event.Idle](j)
	unplug()
	for m := (event.Microphone{}); !strings.Contains(m.Name, "Microphone"); {
		m = next[event.Microphone](j)
	}
	j.awaitRecording()
	speak(t, command)
	j.expectTool("get_datetime")
}

func TestARecordingEndsWhenALockScreenTakesTheKeyboard(t *testing.T) {
	t.Parallel()
	command := utterance(t, "What time is it?")
	j := newJarvis(t, muted).start()
	release := holdKey(t, talkKey)
	next[event.Listening](j)
	on(t, "xdotool", "keyup", "ctrl", "alt") // the state that a locker leaves: only some of the keys are seen to rise
	release()
	next[event.Idle](j)
	on(t, "xdotool", "key", "ctrl")
	j.speakInto(talkKey, command)
	j.expectTool("get_datetime")
	if count[event.Listening](j) != 2 {
		t.Errorf("it listened %d times", count[event.Listening](j))
	}
}

func TestADictationIsTypedAndNeverObeyed(t *testing.T) {
	t.Parallel()
	first, second := utterance(t, "Delete the old logs. What time is it?"), utterance(t, "New paragraph. Send it to my address.")
	j := newJarvis(t, plainVoice+`dictate.replace = { "my address" = "12 Park Street" }`).start()
	e := openEditor(j)
	on(t, "xdotool", "key", dictationKey)
	next[event.Listening](j)
	speak(t, first)
	time.Sleep(time.Second)
	speak(t, second)
	j.must("dictate")
	next[event.Done](j)
	if count[event.Executing](j)+count[event.Response](j)+count[event.Heard](j) > 0 {
		t.Error("the dictation was taken as a request")
	}
	text := j.must("dictate", "--last")
	contains(t, text, "delete the old", "what time is it?\n\nSend it to 12 Park Street")
	e.saves(text)
}

func TestOtherSoundIsLoweredAndComesBackAfterACrash(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, muted).start()
	song := filepath.Join(j.home, "song.wav")
	os.WriteFile(song, audio.Clip{Rate: 8000, Samples: make([]float32, 8000*120)}.WAV(), 0o644)
	background(t, screen(t).Command("paplay", "--device=speaker", song))
	loud := func() bool { return strings.Contains(on(t, "pactl", "list", "sink-inputs"), "100%") }
	eventually(t, "the song", loud)
	for _, end := range []func(){func() { j.must("stop") }, func() { syscall.Kill(j.pid, syscall.SIGKILL) }} {
		j.must("dictate")
		eventually(t, "the song to be lowered", func() bool { return !loud() })
		end()
		eventually(t, "the song to be restored", loud)
	}
}

func TestDuringACallAReminderIsShownAndNotSpoken(t *testing.T) {
	t.Parallel()
	background(t, screen(t).Command("parec", "--device=mic.monitor", "--client-name=Meeting"))
	notice := watchNotices(t)
	j := awake(t, plainVoice)
	j.do(event.OK, "set_timer", `{"seconds":1,"label":"tea"}`)
	notice("tea")
	j.must("ask", "what time is it")
	time.Sleep(time.Second) // for a follow-up that must not come
	if count[event.Speaking](j) != 1 || count[event.Listening](j) != 0 {
		t.Errorf("it spoke %d times and listened %d times", count[event.Speaking](j), count[event.Listening](j))
	}
}
