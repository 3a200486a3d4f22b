package e2e

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"jarvis/internal/base/event"
	"jarvis/internal/testbed/scripted"
)

func TestThePageHoldsAConversationAndShowsMemoryAndHistory(t *testing.T) {
	t.Parallel()
	question := utterance(t, "Set a timer for ten minutes.")
	j := newJarvis(t, plainVoice).start()
	p := j.openTab(t)
	p.picture("empty")
	p.enter("#message", "Take a screenshot")
	p.until(`document.querySelector("#turns img")?.naturalWidth === 1280`)
	next[event.Idle](j)
	p.click("header [data-press=talk]")
	p.shows("#status", "Listening")
	speak(t, question)
	p.shows(".heard", "minutes")
	p.shows("[data-status=ok]", "set_timer")
	p.shows(".timings", "acting")

	j.put("plan.txt", "Monday: write\nTuesday: rest\n")
	for _, c := range []struct{ keys, want string }{
		{keys: "\t\t\r", want: "Monday: write\nTuesday: rest\n"},
		{keys: "\t\t\t\r", want: "Monday: write\nTuesday: ship it\n"},
	} {
		p.until("!document.activeElement.blur()")
		j.inTerminal(`do write_file '{"path":"plan.txt","content":"Monday: write\nTuesday: ship it\n"}'`)
		p.shows("#detail .added", "+Tuesday: ship it")
		p.picture("approval")
		p.pressable("#yes")
		p.run(chromedp.KeyEvent(c.keys)) // by the keyboard alone: Deny, and then Approve
		next[event.Answered](j)
		next[event.Idle](j)
		j.holds("plan.txt", c.want)
	}
	p.shows("[data-press=undo]", "Undo writing plan.txt")
	p.click("[data-press=undo]")
	p.shows("[data-status=ok]", "undo")
	j.holds("plan.txt", "Monday: write\nTuesday: rest\n")

	j.do(event.OK, "remember", params("fact", "My bike is in row C"))
	p.click(`nav [href="#memory"]`)
	p.shows("#facts", "row C")
	p.picture("memory")
	p.click("#facts button")
	p.counts("#facts li", 0)
	p.click("#timers button")
	p.until(`!document.querySelector("#memory li")`)
	contains(t, j.do(event.OK, "list_timers"), "no timer")
	requests := []string{"add <b>tea</b> to my shopping list", "note that the gate is green", "add yoga to my calendar tomorrow at 7"}
	for _, request := range requests {
		j.must("ask", "--quiet", request)
	}
	for _, kept := range []string{"<b>tea</b>", "gate is green", "Yoga"} {
		p.shows("#kept", kept)
	}
	p.picture("kept")
	p.click(`nav [href="#help"]`)
	p.enter("#sought", "shopping milk")
	p.until(`document.querySelectorAll("#examples li").length === 2`)
	p.picture("help")

	p.click(`nav [href="#history"]`)
	p.enter("#search", "screenshot")
	p.until(`document.querySelectorAll("#found .turn").length === 1`)
	const download = `new Promise(done => {
		URL.createObjectURL = file => (done(file.text()), "#history");
		document.querySelector("#export").click();
	})`
	export := get(p, chromedp.Evaluate[string](download, chromedp.EvalAwaitPromise))
	contains(t, export, "Take a screenshot", "set_timer")
	p.run(chromedp.EmulateViewport(360, 700))
	for _, view := range []string{"settings", "memory", "help", "chat", "history"} {
		p.click(`nav [href="#` + view + `"]`)
		p.picture("narrow-" + view)
		p.until(`[...document.querySelectorAll("html, .scroll")].every(e => e.scrollWidth <= e.clientWidth)`)
	}
	p.until(`[...document.querySelectorAll("input, select, meter, button")].every(e => e.labels?.length || e.ariaLabel || e.textContent)`)
	p.click("#erase")
	p.until(`!document.querySelector(".turn")`)
	if left := j.must("history"); left != "" {
		t.Errorf("the history still has %s", left)
	}
}

func TestHostileTextIsOnlyText(t *testing.T) {
	t.Parallel()
	const hostile = `<img src=x onerror="document.title='taken'"><script>document.title='taken'</script>`
	model := scripted.New(t, scripted.Says("Here: "+hostile+" is all."))
	j := newJarvis(t, muted+"assistant.name = '<i>J</i>'\n"+usingModel(model)).start()
	p := j.openTab(t)
	p.enter("#message", "Quote "+hostile)
	p.shows(".reply", hostile)
	j.do(event.OK, "remember", params("fact", hostile))
	j.inTerminal(`do run_python_code '{"code":"<img src=x>"}'`)
	p.shows("#detail", "<img src=x>")
	for view, place := range map[string]string{"memory": "#facts", "history": "#found .heard"} {
		p.click(`nav [href="#` + view + `"]`)
		p.shows(place, hostile)
	}
	p.until(`document.title.startsWith("<i>J</i>") && !document.querySelector("main img, main script, h1 i")`)
}

func TestASettingChangesAtOnceAndTheCommentsStay(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, "# my comment\n[speak]\nvoice = 'system'\n").start()
	p := j.openTab(t)
	p.click(`nav [href="#settings"]`)
	p.shows("#settings [data-models=speech]", "Apache-2.0")
	p.picture("settings")
	p.enter("#settings [data-key='assistant.name']", "Friday")
	p.shows("h1", "FRIDAY")
	p.enter("#settings [data-key='assistant.name']", " ")
	p.shows(".refusal", "must not be empty")
	p.click("#settings [data-preview]")
	next[event.Speaking](j)
	p.chord("[data-key='keys.talk']", "k", kb.ModifierCtrl|kb.ModifierAlt)
	p.shows("[data-greeting]", "Ctrl+Alt+K")
	on(t, "xdotool", "key", "ctrl+alt+k")
	next[event.Listening](j)
	settings, _ := os.ReadFile(filepath.Join(j.home, "config.toml"))
	contains(t, string(settings), "# my comment", `name = "Friday"`, `talk = "ctrl+alt+k"`)
}

// cuttable is a proxy whose connections the test can cut.
func cuttable(t *testing.T, target string) (address string, cut func()) {
	listener, _ := net.Listen("tcp", "127.0.0.1:0")
	t.Cleanup(func() { listener.Close() })
	var open sync.Map
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			if far, err := net.Dial("tcp", target); err == nil {
				open.Store(near, far)
				go io.Copy(near, far)
				go io.Copy(far, near)
			}
		}
	}()
	return listener.Addr().String(), func() {
		for near, far := range open.Range {
			near.(net.Conn).Close()
			far.(net.Conn).Close()
		}
	}
}

func TestAReplyIsWholeAndSingleAfterTheSocketDrops(t *testing.T) {
	t.Parallel()
	goOn := make(chan struct{})
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprint(w, `data: {"choices":[{"delta":{"content":"First the owls wake. Then "}}]}`+"\n\n")
		w.(http.Flusher).Flush()
		<-goOn
		fmt.Fprint(w, `data: {"choices":[{"delta":{"content":"they hunt."},"finish_reason":"stop"}]}`+"\n\ndata: [DONE]\n\n")
	}))
	t.Cleanup(model.Close)
	finish := sync.OnceFunc(func() { close(goOn) })
	t.Cleanup(finish)
	j := newJarvis(t, muted+"model.url = '"+model.URL+"'").start()
	address, _ := url.Parse(j.must("open", "--print"))
	proxy, cut := cuttable(t, address.Host)
	p := j.openTab(t, chromedp.Flag("host-resolver-rules", "MAP "+address.Host+" "+proxy+", MAP * ~NOTFOUND"))
	p.enter("#message", "tell me about owls")
	p.shows(".reply", "First the owls wake.")
	cut()
	p.shows("#status", "Not running")
	finish()
	p.shows("#status", "Ready")
	const shown = `[...document.querySelectorAll(".heard, .reply")].map(e => e.textContent.trim()).join("|")`
	p.until(shown + ` === "tell me about owls|First the owls wake. Then they hunt."`)
}

func TestTheFirstRunSetsUpAutostartTheMicrophoneAndAModel(t *testing.T) {
	t.Parallel()
	command, notice := utterance(t, "What time is it?"), watchNotices(t)
	server := httptest.NewServer(modelServer(""))
	t.Cleanup(server.Close)
	j := newJarvis(t, "[speak]\nvoice = 'system'\n")
	os.RemoveAll(filepath.Join(j.home, "run"))
	j.env = append(j.env, "XDG_CONFIG_HOME="+j.home)
	p := j.start().openTab(t)
	notice("Hold Ctrl+Alt+Space", "Set up")
	forward := func(picture, title string) {
		p.picture(picture)
		p.click("#forward")
		p.shows("#welcome h2", title)
	}
	p.shows("#welcome h2", "Meet")
	forward("first-1", "in sight")
	p.click("#welcome [data-key=autostart]")
	forward("first-2", "microphone")
	playing := background(t, screen(t).Command("sh", "-c", `while paplay --device=mic "$0"; do :; done`, command))
	p.until(`document.querySelector("#welcome meter").value > 0.2`)
	forward("first-3", "Try it")
	playing.Kill()
	j.speakInto(talkKey, command)
	p.shows("#trial", "It's")
	forward("first-4", "open questions")
	p.enter("#welcome [data-key='model.url']", server.URL)
	p.until(`document.querySelector("#settings [data-key='model.url']").value`)
	p.click("#welcome [data-connect]")
	p.until(`document.querySelector("#welcome [data-key='model.name']").value === "qwen3:4b"`)
	p.picture("first-5")
	p.click("#forward")
	eventually(t, "the first run to be over", func() bool { return exists(filepath.Join(j.home, "run", "set-up")) })
	entry, _ := os.ReadFile(filepath.Join(j.home, "autostart", "local.jarvis.Jarvis.desktop"))
	contains(t, string(entry), program)
}
