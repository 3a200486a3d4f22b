package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jarvis/internal/base/event"
)

func TestTheMenuAndTheCommandLineSetItUpWithThePageOff(t *testing.T) {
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
	command, notice := utterance(t, "What is twelve times twelve?"), watchNotices(t)
	j := newJarvis(t, "").start()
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
	j := newJarvis(t, "speak.muted = true")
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

func TestH2AGoodChangeFreesTheOldKeyAndABadOneKeepsIt(t *testing.T) {
	notice := watchNotices(t)
	j := newJarvis(t, "").start()
	j.must("settings", "keys.talk", "ctrl+alt+k")
	if other := newJarvis(t, "keys.dictate = 'ctrl+alt+d'").start(); strings.Contains(other.stderr.LastLines(9), "cannot be used") {
		t.Errorf("the old key is not free: %s", other.stderr.LastLines(9))
	}
	j.must("settings", "keys.talk", talkKey)
	notice("another program has it", "Use Ctrl+Alt+K instead")
	on(t, "xdotool", "key", "ctrl+alt+k")
	next[event.Listening](j)
}

func TestY1VoiceWorksWithNoTrayAndTheIconComesWithOne(t *testing.T) {
	command := utterance(t, "What time is it?")
	restore := screen.StopPanel()
	t.Cleanup(func() { restore() })
	j := newJarvis(t, "speak.muted = true").start()
	j.speakInto(talkKey, command)
	j.expectTool("get_datetime")
	restore()
	findIcon(t)
	screen.StopPanel()()
	findIcon(t).click("Talk")
	next[event.Listening](j)
}
