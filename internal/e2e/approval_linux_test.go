package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"testing"

	"jarvis/internal/event"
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
		c.answer(keyboard)
		next[event.Idle](h.jarvis)
		if h.holds("answer.txt", c.want); (ended() == nil) != (c.want == "new") {
			t.Errorf("%s: the command ended with %v", name, ended())
		}
	}
	notice("Overwrite ~/answer.txt?", "+new", "ctrl+alt+y")
}

// scriptedModel is an outside server whose model gives these replies in turn, and the last for good.
func scriptedModel(t *testing.T, replies ...string) (settings string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		content, _ := json.Marshal(replies[0])
		replies = replies[min(1, len(replies)-1):]
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprintf(w, "data: {\"choices\":[{\"delta\":{\"content\":%s}}]}\n\ndata: [DONE]\n\n", content)
	}))
	t.Cleanup(server.Close)
	return fmt.Sprintf("[model]\nprotocol = 'json'\nurl = %q\n", server.URL)
}

func calls(toolsAndParams ...string) string {
	var actions []string
	for i := 0; i < len(toolsAndParams); i += 2 {
		actions = append(actions, fmt.Sprintf(`{"tool":%q,"params":%s}`, toolsAndParams[i], toolsAndParams[i+1]))
	}
	return `{"actions":[` + strings.Join(actions, ",") + `],"speak":"","done":false}`
}

const finished = `{"actions":[],"speak":"That is all.","done":true}`

// statuses runs a request with no terminal, so that every question is answered no, and lists how each action ended.
func (j *jarvis) statuses(request string) string {
	var all []string
	for line := range strings.Lines(j.run("ask", "--json", "--quiet", request).out) {
		var e event.Event
		json.Unmarshal([]byte(line), &e)
		if result, ok := e.Body.(event.ToolResult); ok {
			all = append(all, result.Tool+" "+string(result.Status))
		}
	}
	return strings.Join(all, ", ")
}

func TestTheModelIsHeldToMoreThanTheUser(t *testing.T) {
	typed := terminal(t)
	for reply, want := range map[string]string{
		calls("type_text", params("text", "reboot\n")):                                                                    "type_text denied",
		calls("write_file", params("path", "long.txt", "content", strings.Repeat("x", 10241))):                            "write_file denied",
		calls("write_file", params("path", "pw.txt", "content", "my password is hunter2")):                                "write_file denied",
		calls("set_clipboard", params("text", "a"), "list_running_apps", "{}", "set_clipboard", params("text", "stolen")): "set_clipboard ok, list_running_apps ok, set_clipboard denied",
	} {
		if got := newJarvis(t, scriptedModel(t, reply, finished)).statuses("do as you see fit"); got != want || typed() != "" {
			t.Errorf("%.80s: got %s", reply, got)
		}
	}
	openEditor(newJarvis(t, ""))
	for length, want := range map[int]string{500: "type_text ok", 501: "type_text denied"} {
		reply := calls("type_text", params("text", strings.Repeat("x", length)))
		if got := newJarvis(t, scriptedModel(t, reply, finished)).statuses("do as you see fit"); got != want {
			t.Errorf("%d characters: got %s", length, got)
		}
	}
}
