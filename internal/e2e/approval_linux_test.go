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
	cmd.Env = append(j.environment(), "JARVIS="+program)
	keyboard, _ = cmd.StdinPipe()
	return keyboard, background(j.t, cmd).Err
}

func TestAQuestionIsAnsweredInTheTerminalInTheTrayByAKeyOrAloud(t *testing.T) {
	t.Parallel()
	yes, notice := utterance(t, "Yes, go ahead."), watchNotices(t)
	j := newJarvis(t, muted).start()
	icon := findIcon(t)
	for name, c := range map[string]struct {
		answer func(keyboard io.Writer)
		want   string
	}{
		"y in the terminal": {answer: func(k io.Writer) { fmt.Fprintln(k, "y") }, want: "new"},
		"a bare Enter":      {answer: func(k io.Writer) { fmt.Fprintln(k) }, want: "old"},
		"Yes in the tray":   {answer: func(io.Writer) { icon.click("Yes") }, want: "new"},
		"No in the tray":    {answer: func(io.Writer) { icon.click("No") }, want: "old"},
		"the approve key":   {answer: func(io.Writer) { on(t, "xdotool", "sleep", "0.3", "key", "ctrl+alt+y") }, want: "new"},
		"the deny key":      {answer: func(io.Writer) { on(t, "xdotool", "sleep", "0.3", "key", "ctrl+alt+n") }, want: "old"},
		"a spoken yes":      {answer: func(io.Writer) { j.speakInto(talkKey, yes) }, want: "new"},
	} {
		j.put("answer.txt", "old")
		answered := count[event.Answered](j)
		keyboard, ended := j.inTerminal(`do write_file '{"path":"answer.txt","content":"new"}'`)
		contains(t, next[event.Approval](j).Detail, "-old\n+new")
		eventually(t, name+" to be taken", func() bool {
			c.answer(keyboard) // again if need be, since on a busy machine the keys and the menu may not have been ready
			return within(10*time.Second, func() bool { return count[event.Answered](j) > answered })
		})
		next[event.Idle](j)
		j.holds("answer.txt", c.want)
		if (ended() == nil) != (c.want == "new") {
			t.Errorf("%s: the command ended with %v", name, ended())
		}
	}
	notice("Overwrite ~/answer.txt?", "+new", "ctrl+alt+y")
}

func TestTheModelAsksBeforeTypingIntoATerminalOrPassingTheLimits(t *testing.T) {
	t.Parallel()
	expect := func(want string, toolsAndParams ...string) {
		t.Helper()
		model := scripted.New(t, scripted.Calls(toolsAndParams...), scripted.Says("That is all."))
		if got := newJarvis(t, usingModel(model)).statuses("do as you see fit"); got != want {
			t.Errorf("%.80q: got %s", toolsAndParams, got)
		}
	}
	typed := terminal(t)
	expect("type_text denied", "type_text", params("text", "echo hello\n"))
	if typed() != "" {
		t.Errorf("the terminal got %q", typed())
	}
	expect("write_file denied", "write_file", params("path", "long.txt", "content", strings.Repeat("x", 10241)))
	expect("write_file denied", "write_file", params("path", "pw.txt", "content", "my password is hunter2"))
	openEditor(newJarvis(t, ""))
	expect("type_text ok", "type_text", params("text", strings.Repeat("x", 500)))
	expect("type_text denied", "type_text", params("text", strings.Repeat("x", 501)))
}
