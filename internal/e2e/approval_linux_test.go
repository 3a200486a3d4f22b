package e2e

import (
	"fmt"
	"io"
	"os/exec"
	"strings"
	"testing"
	"time"

	"jarvis/internal/base/event"
	"jarvis/internal/testbed/scripted"
)

// inTerminal gives a command a terminal, and returns its keyboard.
func (j *jarvis) inTerminal(line string) (keyboard io.Writer, ended func() error) {
	cmd := exec.Command("script", "--quiet", "--return", "--command", `"$JARVIS" `+line, "/dev/null")
	cmd.Env = append(j.env, "JARVIS="+program)
	keyboard, _ = cmd.StdinPipe()
	return keyboard, background(j.t, cmd).Err
}

func TestEachWayToAnswer(t *testing.T) {
	yes, notice := utterance(t, "Yes, go ahead."), watchNotices(t)
	h := atHome{newJarvis(t, "speak.muted = true").start(), screen.Home}
	icon := findIcon(t)
	for name, c := range map[string]struct {
		answer func(keyboard io.Writer)
		want   string
	}{
		"y in the terminal": {func(k io.Writer) { fmt.Fprintln(k, "y") }, "new"},
		"a bare Enter":      {func(k io.Writer) { fmt.Fprintln(k) }, "old"},
		"Yes in the tray":   {func(io.Writer) { icon.click("Yes") }, "new"},
		"No in the tray":    {func(io.Writer) { icon.click("No") }, "old"},
		"the approve key":   {func(io.Writer) { on(t, "xdotool", "sleep", "0.3", "key", "ctrl+alt+y") }, "new"},
		"the deny key":      {func(io.Writer) { on(t, "xdotool", "sleep", "0.3", "key", "ctrl+alt+n") }, "old"},
		"a spoken yes":      {func(io.Writer) { h.speakInto(talkKey, yes) }, "new"},
	} {
		h.put("answer.txt", "old")
		keyboard, ended := h.inTerminal(`do write_file '{"path":"answer.txt","content":"new"}'`)
		contains(t, next[event.Approval](h.jarvis).Detail, "-old\n+new")
		for answered, patient := count[event.Answered](h.jarvis), 0; count[event.Answered](h.jarvis) == answered && patient < 3000; patient++ {
			if patient%1000 == 0 { // on a busy machine, the keys and the menu may not have been ready
				c.answer(keyboard)
			}
			time.Sleep(10 * time.Millisecond)
		}
		next[event.Idle](h.jarvis)
		if h.holds("answer.txt", c.want); (ended() == nil) != (c.want == "new") {
			t.Errorf("%s: the command ended with %v", name, ended())
		}
	}
	notice("Overwrite ~/answer.txt?", "+new", "ctrl+alt+y")
}

func TestTheModelIsHeldToMoreThanTheUser(t *testing.T) {
	expect := func(want string, toolsAndParams ...string) {
		t.Helper()
		model := scripted.New(t, scripted.Calls(toolsAndParams...), scripted.Says("That is all."))
		if got := newJarvis(t, usingModel(model)).statuses("do as you see fit"); got != want {
			t.Errorf("%.80q: got %s", toolsAndParams, got)
		}
	}
	typed := terminal(t)
	if expect("type_text denied", "type_text", params("text", "echo hello\n")); typed() != "" {
		t.Errorf("the terminal got %q", typed())
	}
	expect("write_file denied", "write_file", params("path", "long.txt", "content", strings.Repeat("x", 10241)))
	expect("write_file denied", "write_file", params("path", "pw.txt", "content", "my password is hunter2"))
	expect("set_clipboard ok, list_running_apps ok, set_clipboard denied", "set_clipboard", params("text", "a"), "list_running_apps", "{}", "set_clipboard", params("text", "b"))
	openEditor(newJarvis(t, ""))
	expect("type_text ok", "type_text", params("text", strings.Repeat("x", 500)))
	expect("type_text denied", "type_text", params("text", strings.Repeat("x", 501)))
}
