package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jarvis/internal/base/event"
)

func TestTheMenuTalksStopsMutesShowsWhereQuestionsGoAndQuits(t *testing.T) {
	t.Parallel()
	notice := watchNotices(t)
	j := newJarvis(t, plainVoice+"# my comment\n").start()
	icon := findIcon(t)
	icon.click("Talk")
	next[event.Listening](j)
	icon.click("Stop")
	if done := next[event.Done](j); done.Outcome != event.Stopped {
		t.Errorf("the turn ended as %s", done.Outcome)
	}
	icon.click("Creative")
	if mode := next[event.Settings](j).Mode; mode != "creative" {
		t.Errorf("the mode is %s", mode)
	}
	icon.click("Mute")
	next[event.Settings](j)
	j.must("ask", "what's my battery at")
	notice("battery")
	settings, _ := os.ReadFile(filepath.Join(j.home, "config.toml"))
	contains(t, string(settings), "# my comment", "muted = true")
	if count[event.Speaking](j) > 0 {
		t.Error("it spoke while muted")
	}
	local := icon.picture()
	j.configure(muted + "model.preset = 'gemini'") // nothing is asked of it
	eventually(t, "the icon to show that the model is elsewhere", func() bool { return icon.picture() != local })
	icon.click("Questions go to generativelanguage.googleapis.com")
	j.configure("[listen]\npause_ms = 1")
	notice("line 3", "pause_ms")
	icon.click("Quit")
	if err := j.process.Err(); err != nil {
		t.Errorf("Quit ended Jarvis with %v", err)
	}
}

func TestTheMenuAndTheCommandLineSetItUpWithThePageOff(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, "page.enabled = false\nspeak.muted = true")
	j.env = append(j.env, "XDG_CONFIG_HOME="+j.home)
	background(t, j.command())
	icon := findIcon(t)
	for _, c := range [][3]string{
		{"Monitor of Microphone", "listen.device", "Monitor of Microphone"}, {"Listen for “Jarvis”", "listen.wake", "true"},
		{"Start at login", "autostart", "true"}, {"The system's own", "speak.voice", "system"}, {"Sathi", "assistant.persona", "sathi"},
	} {
		icon.click(c[0])
		eventually(t, c[1]+" to change", func() bool { return j.must("settings", c[1]) == c[2] })
	}
	j.must("settings", "assistant.name", "Friday")
	icon.click("Listen for “Friday”")
	contains(t, j.run("settings", "listen.wak", "on").err, `did you mean "listen.wake"`)
	contains(t, j.run("settings", "speak.volume", "loud").err, "a whole number")
}

func TestTheMenuHasTheTimersTheLastReplyAndDictation(t *testing.T) {
	t.Parallel()
	command, notice := utterance(t, "What is twelve times twelve?"), watchNotices(t)
	j := newJarvis(t, plainVoice).start()
	icon := findIcon(t)
	j.speakInto(talkKey, command)
	notice("Jarvis heard", "times")
	icon.click("“" + next[event.Response](j).Speak + "”")
	notice("144")
	j.do(event.OK, "set_reminder", params("at", "1 January 2099 at 9 am", "text", "tea"))
	timer := next[event.Timers](j).Timers[0]
	icon.click("Cancel " + timer.Name + ", due Thu 1 Jan 09:00")
	if left := next[event.Timers](j).Timers; len(left) > 0 {
		t.Errorf("%v is left", left)
	}
	icon.click("Dictate")
	if !next[event.Listening](j).Dictation {
		t.Error("it is no dictation")
	}
}

func TestAnApprovalTooLongForANoticeOpensThePage(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, muted)
	opened := filepath.Join(j.home, "opened")
	os.WriteFile(filepath.Join(j.home, "xdg-open"), []byte("#!/bin/sh\necho \"$1\" > "+opened), 0o755)
	j.env = append(j.env, "PATH="+j.home+":"+os.Getenv("PATH"))
	background(t, j.command())
	findIcon(t)
	j.inTerminal(`do run_python_code '{"code":"` + strings.Repeat("x = 1;", 100) + `"}'`)
	eventually(t, "the page to be opened", func() bool {
		address, _ := os.ReadFile(opened)
		return strings.Contains(string(address), "token=")
	})
}

func TestAChangedKeyIsFreedAndOneThatAnotherProgramHasIsRefused(t *testing.T) {
	t.Parallel()
	notice := watchNotices(t)
	j := newJarvis(t, plainVoice).start()
	j.must("settings", "keys.talk", "ctrl+alt+k")
	other := newJarvis(t, plainVoice+"keys.dictate = 'ctrl+alt+d'").start()
	if strings.Contains(other.stderr.LastLines(9), "cannot be used") {
		t.Errorf("the old key is not free: %s", other.stderr.LastLines(9))
	}
	j.must("settings", "keys.talk", talkKey)
	notice("another program has it", "Use Ctrl+Alt+K instead")
	on(t, "xdotool", "key", "ctrl+alt+k")
	next[event.Listening](j)
}

func TestVoiceWorksWithNoTrayAndTheIconComesWithOne(t *testing.T) {
	t.Parallel()
	command := utterance(t, "What time is it?")
	restore := screen(t).StopPanel()
	j := newJarvis(t, muted).start()
	j.speakInto(talkKey, command)
	j.expectTool("get_datetime")
	restore()
	findIcon(t)
	screen(t).StopPanel()()
	findIcon(t).click("Talk")
	next[event.Listening](j)
}
