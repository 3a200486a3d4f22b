package e2e

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/gorilla/websocket"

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
		time.Sleep(event.Moment)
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

type pageAnswer struct {
	Type     string `json:"type"`
	ID       int64  `json:"id"`
	Approved bool   `json:"approved"`
}

// approve says yes over the page's socket, once the question takes an answer.
func approve(j *jarvis, page *websocket.Conn, question event.Approval) {
	time.Sleep(time.Duration(question.WaitMS) * time.Millisecond)
	page.WriteJSON(pageAnswer{Type: "answer", ID: question.ID, Approved: true})
	next[event.Answered](j)
}

func TestADoubleClickOnThePageDoesOneThing(t *testing.T) {
	t.Parallel()
	overwrites := scripted.Calls(
		"write_file", params("path", "one/a.txt", "content", "new"), "write_file", params("path", "two/b.txt", "content", "new"))
	j := newJarvis(t, muted+usingModel(scripted.New(t, overwrites, scripted.Says("That is all.")))).start()
	j.put("one/a.txt", "old")
	j.put("two/b.txt", "old")
	j.do(event.OK, "write_file", params("path", "first.txt", "content", "first"))
	p := j.openTab(t)
	p.enter("#message", "do as you see fit")
	p.shows("#summary", "a.txt")
	p.shows("#covers", "also covers further edits in")
	p.picture("covers")
	p.doubleClick("#yes", `document.querySelector("#summary").innerText.includes("b.txt")`)
	p.click("#no")
	next[event.Response](j)
	j.holds("one/a.txt", "new")
	j.holds("two/b.txt", "old")

	p.shows("[data-press=undo]", "Undo writing a.txt")
	p.doubleClick("[data-press=undo]", `document.querySelector("[data-press=undo]").innerText.includes("first.txt")`)
	j.do(event.OK, "remember", params("fact", "My bike is in row C"))
	j.do(event.OK, "remember", params("fact", "I like tea"))
	j.holds("one/a.txt", "old")
	j.holds("first.txt", "first")

	p.click(`nav [href="#memory"]`)
	p.shows("#facts", "I like tea")
	p.doubleClick("#facts button", `document.querySelectorAll("#facts li").length === 1`)
	contains(t, j.must("undo"), "forgetting a fact")
	contains(t, j.do(event.OK, "recall", params("query", "me")), "tea", "bike")
}

func TestABookmarkOpensThePageAndAnotherPortLearnsNothing(t *testing.T) {
	t.Parallel()
	cookies := make(chan string, 10)
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		cookies <- r.Header.Get("Cookie") + r.Header.Get("Authorization") + r.Referer()
		fmt.Fprint(w, "<!doctype html><link rel=icon href=data:,>")
	}))
	t.Cleanup(other.Close)
	j := newJarvis(t, muted).start()
	p := j.openTab(t)
	bookmark := get(p, chromedp.Evaluate[string]("location.href"))
	p.run(chromedp.Navigate(other.URL))
	if learnt := <-cookies + get(p, chromedp.Evaluate[string]("Object.values(localStorage).join()")); learnt != "" {
		t.Errorf("the other port learnt %q", learnt)
	}
	p.run(chromedp.Navigate(bookmark))
	p.shows("#status", "Ready")
	for _, lose := range []string{`localStorage.setItem("token", "stale")`, "localStorage.clear()"} {
		p.until("!" + lose)
		p.run(chromedp.Navigate(other.URL), chromedp.Navigate(bookmark))
		p.shows("#locked", "Open the page")
	}
	p.picture("locked")
}
