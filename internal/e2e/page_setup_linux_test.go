package e2e

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"jarvis/internal/base/event"
	"jarvis/internal/testbed/scripted"
)

// modelServer has one model, and demands a key unless that is empty.
func modelServer(key string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		switch {
		case strings.HasSuffix(r.URL.Path, "/models"):
			w.Header().Set("Content-Type", "application/json")
			fmt.Fprint(w, `{"data":[{"id":"qwen3:4b"}]}`)
		case key != "" && r.Header.Get("Authorization") != "Bearer "+key:
			http.Error(w, "{}", http.StatusUnauthorized)
		case !strings.Contains(string(body), `"qwen3:4b"`):
			http.Error(w, `{"error":"not found"}`, http.StatusNotFound)
		default:
			scripted.Ends("Owls hunt at night.", "stop")(w, r, "")
		}
	}
}

func setting(key string) string { return "#settings [data-key='" + key + "']" }

// sendsNobodyAway fails if the page speaks of a terminal or of a line of a file.
func (p tab) sendsNobodyAway() {
	p.t.Helper()
	p.until("!/`jarvis |terminal|config\\.toml| line \\d|JARVIS_|dial tcp/.test(document.body.innerText)")
}

func TestBrowserTakesAKeyThroughTheKeyStoreToAServerThatDemandsIt(t *testing.T) {
	inSuite(t, "page")
	keyring := screen(t).Command("gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets")
	keyring.Stdin = strings.NewReader("login")
	background(t, keyring)
	eventually(t, "the key store", func() bool {
		return sessionBus(t).BusObject().Call("org.freedesktop.DBus.GetNameOwner", 0, "org.freedesktop.secrets").Err == nil
	})
	server := httptest.NewServer(modelServer("sk-first"))
	t.Cleanup(server.Close)
	j := newJarvis(t, muted+"model.preset = 'gemini'").start()
	p := j.openTab(t)
	p.view("settings")
	p.enter(setting("model.url"), server.URL)
	p.holds(setting("model.preset"), "")
	p.shows(".server", server.URL)
	p.press("Check the server")
	p.shows(".served", "turned the key down")
	p.sendsNobodyAway()
	p.enter("#settings [data-secret]", "sk-first")
	p.shows(".served", "key store")
	p.enter(setting("model.name"), "qwen4")
	p.press("Check the server")
	p.shows(".served", `no model named "qwen4"; it has qwen3:4b`)
	p.enter(setting("model.name"), "qwen3:4b")
	p.press("Check the server")
	p.shows(".served", "It works")
	j.must("quit")
	<-j.process.Done()
	contains(t, j.must("ask", "--quiet", "tell me about owls"), "Owls hunt")
	if found := capture(t, screen(t).Command("grep", "-rl", "sk-first", j.home)).out; found != "" {
		t.Error("the key is in", found)
	}

	store := j.command("models", "key")
	store.Stdin = strings.NewReader("sk-other\n")
	if o := capture(t, store); o.code != 0 {
		t.Fatalf("%+v", o)
	}
	refused := j.run("ask", "--quiet", "tell me about bats")
	contains(t, refused.out+refused.err, "turned the key down", "jarvis models key")
	j.start()
	p.shows("#status", "Ready")
	p.choose(setting("model.preset"), "lmstudio")
	p.holds(setting("model.url"), "")
}

func TestBrowserRefusesBadKeysAndNamesAndKeepsTheOld(t *testing.T) {
	inSuite(t, "page")
	j := newJarvis(t, muted).start()
	p := j.openTab(t)
	p.view("settings")
	p.holds(setting("keys.talk"), "ctrl+alt+space")
	p.chord(setting("keys.talk"), "k", kb.ModifierCtrl|kb.ModifierAlt)
	p.shows("[data-greeting]", "Ctrl+Alt+K")
	p.chord(setting("keys.talk"), kb.Enter, 0)
	p.shows(".refusal", "need Enter")
	p.chord(setting("keys.talk"), "c", kb.ModifierCtrl)
	p.shows(".refusal", "need Ctrl+C")
	p.chord(setting("keys.dictate"), "k", kb.ModifierCtrl|kb.ModifierAlt)
	p.shows(".refusal", "is the talk key already")
	if o := j.run("settings", "keys.talk", "ctrl+alt+spcae"); o.code == 0 || j.must("settings", "keys.talk") != "ctrl+alt+k" {
		t.Errorf("%+v", o)
	}
	p.enter(setting("assistant.name"), "!!!")
	p.shows(".refusal", "cannot be said")
	p.enter(setting("model.url"), "localhost:11434")
	p.shows(".refusal", "starts with http://")
	p.holds(setting("assistant.name"), "!!!")
	p.holds(setting("model.url"), "localhost:11434")
	p.enter(setting("assistant.name"), "Friday")
	p.until(`document.title === "Friday · voice assistant"`)
	p.chord(setting("speak.volume"), kb.ArrowLeft, 0)
	p.shows("[data-unit='%']", "95%")
	eventually(t, "the volume to be stored", func() bool { return j.must("settings", "speak.volume") == "95" })
	j.configure("[speak]\nspeed = 9\n")
	p.shows(".troubles", "speak.speed is 9")
	p.view("chat")
	p.enter("#message", "tell me about owls")
	p.shows(".failure", "needs a language model")
	p.sendsNobodyAway()
}

func TestBrowserKeepsWordsReplacementsAndCommands(t *testing.T) {
	inSuite(t, "page")
	j := newJarvis(t, muted).start()
	p := j.openTab(t)
	p.view("words")
	add := func(kind, said, meaning string) {
		p.until(fmt.Sprintf(`document.querySelector("[data-phrases=%s] + form input").value = %q`, kind, said))
		p.enter("[data-phrases="+kind+"] + form label:last-of-type input", meaning)
	}
	add("commands", "tea time", "write me a poem")
	p.shows(".refusal", "needs no language model")
	add("commands", "tea time", "set a timer for three minutes")
	add("words", "Siobhan", "Siobhan")
	add("replacements", "my address", `12 "Park" Street`)
	p.shows("[data-phrases=commands]", "seconds: 180")
	p.shows("[data-phrases=replacements]", "Park")
	p.enter("#try input", "tea time")
	p.shows("#tried", "done at once: set timer")
	p.enter("#try input", "send it to my address")
	p.shows("#tried", `to 12 "Park" Street`)
	contains(t, j.do(event.OK, "list_timers"), "no timer")
	requests := []string{"add Kubernetes to my vocabulary", "always write be right back as BRB", "remove Siobhan from my vocabulary"}
	for _, request := range requests {
		j.must("ask", request)
	}
	contains(t, j.must("ask", "list my commands"), "tea time")
	p.shows("[data-phrases=words]", "Kubernetes")
	p.shows("[data-phrases=replacements]", "BRB")
	j.must("ask", "remove the replacement for my address")
	for _, said := range []string{"tea time", "Kubernetes", "be right back"} {
		p.press("Remove " + said)
	}
	p.counts("[data-phrases] li", 0)
	p.click("#words [data-press=undo]")
	p.shows("[data-phrases=replacements]", "BRB")
}

// slowHub serves the files of the models that the tests have. It stops in the middle of each, until it may finish.
func slowHub(finish <-chan struct{}) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		found, _ := filepath.Glob(filepath.Join(smallModels, "piper-ljspeech", path.Base(r.URL.Path)))
		data := make([]byte, 8<<20)
		if len(found) == 1 {
			data, _ = os.ReadFile(found[0])
		}
		w.Header().Set("Content-Length", fmt.Sprint(len(data)))
		w.Write(data[:len(data)/2])
		w.(http.Flusher).Flush()
		select {
		case <-finish:
			w.Write(data[len(data)/2:])
		case <-r.Context().Done():
		}
	}
}

// withoutVoice gives it a cache that lacks the usual voice, and a hub of the test's.
func (j *jarvis) withoutVoice(hub string) (cache string) {
	cache = j.t.TempDir()
	for _, model := range []string{"parakeet-v3", "whisper-base", "minilm"} {
		os.Symlink(filepath.Join(smallModels, model), filepath.Join(cache, model))
	}
	j.env = append(j.env, "JARVIS_MODELS="+cache, "HF_ENDPOINT="+hub)
	return cache
}

func TestBrowserShowsCancelsAndRetriesEachDownload(t *testing.T) {
	inSuite(t, "page")
	finish := make(chan struct{})
	hub := httptest.NewServer(slowHub(finish))
	t.Cleanup(hub.Close)
	j := newJarvis(t, plainVoice)
	cache := j.withoutVoice(hub.URL)
	p := j.start().openTab(t)
	p.view("settings")
	p.shows(setting("assistant.language"), "Hinglish (downloads 1.")
	p.until(`!document.querySelector("[aria-label='Remove parakeet-v3']")`)
	p.choose(setting("voice"), "piper-ljspeech")
	p.press("Download smollm2-135m")
	p.shows("main .downloads li", "32 MB of 64 MB")
	p.counts("main .downloads progress:not([hidden])", 2)
	p.holds(setting("voice"), "piper-ljspeech")
	p.press("Hear it")
	p.shows(".refusal", "still being downloaded")
	p.picture("downloads")
	p.press("Cancel smollm2-135m")
	p.shows("main .downloads", "Cancelled at")
	p.press("Remove smollm2-135m")
	p.counts("main .downloads li", 1)
	if exists(filepath.Join(cache, "smollm2-135m")) {
		t.Error("the cancelled download is still there")
	}
	p.press("Cancel piper-ljspeech")
	p.press("Retry piper-ljspeech")
	p.shows("main .downloads li", "of 64 MB")
	p.choose(setting("voice"), "system")
	p.holds(setting("voice"), "system")
	close(finish)
	p.counts("main .downloads li", 0)
	p.press("Use piper-ljspeech") // the later choice has stayed
	p.holds(setting("voice"), "piper-ljspeech")
	p.press("Download piper-john")
	p.shows("main .downloads", "arrived damaged")
	p.sendsNobodyAway()
}

func TestBrowserWalksThroughAFirstStartWithNoNetwork(t *testing.T) {
	inSuite(t, "page")
	listener, _ := net.Listen("tcp", "127.0.0.1:0")
	address := listener.Addr().String()
	listener.Close()
	j := newJarvis(t, "")
	j.withoutVoice("http://" + address)
	os.RemoveAll(filepath.Join(j.home, "run"))
	p := j.start().openTab(t)
	p.shows("#welcome .downloads", "nothing answers at")
	p.shows("#welcome .downloads", "tries again by itself")
	p.picture("no-network")
	for range 4 {
		p.click("#forward")
	}
	p.reload()
	p.shows("#readiness", "Still to arrive: piper-ljspeech")
	p.sendsNobodyAway()

	finish := make(chan struct{})
	close(finish)
	listener, _ = net.Listen("tcp", address)
	hub := &http.Server{Handler: slowHub(finish)}
	t.Cleanup(func() { hub.Close() })
	go hub.Serve(listener)
	p.shows("#readiness", "Everyday commands work already")
	p.counts("#welcome .troubles p", 0)
}

func TestBrowserHasNoSeriousFaultInAnyViewThemeOrWidth(t *testing.T) {
	inSuite(t, "page")
	axe, err := os.ReadFile(inCheckout(".build/axe/node_modules/axe-core/axe.min.js"))
	if err != nil {
		t.Fatal(err)
	}
	j := newJarvis(t, muted+"dictate.replace = { 'my address' = '12 Park Street' }\n"+nativeModel(scripted.New(t, scripted.Text(richAnswer))))
	p := j.start().openTab(t)
	get(p, chromedp.Evaluate[bool](string(axe)+";true"))
	check := func(name string) {
		const faults = `axe.run().then(found => found.violations.filter(v => /serious|critical/.test(v.impact))
			.map(v => v.id + ": " + v.nodes.map(n => n.target + " " + n.failureSummary)).join("\n"))`
		for _, theme := range []string{"dark", "light"} {
			features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: theme}}
			chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
			const isWhite = `(getComputedStyle(document.querySelector("main")).backgroundColor === "rgb(255, 255, 255)")`
			p.until(fmt.Sprint(isWhite, " === ", theme == "light"))
			for _, width := range []int64{400, 1280} {
				p.run(chromedp.EmulateViewport(width, 800))
				p.until(`!document.querySelector("[aria-disabled=true]")`)
				p.picture(fmt.Sprint(name, "-", theme, "-", width))
				p.until(`[...document.querySelectorAll("html, .scroll, dialog, dialog section")].every(e => e.scrollWidth <= e.clientWidth)`)
				if found := get(p, chromedp.Evaluate[string](faults, chromedp.EvalAwaitPromise)); found != "" {
					t.Errorf("%s, %s, %d px: %s", name, theme, width, found)
				}
			}
		}
	}
	check("empty")
	for _, request := range []string{
		"Remember that my bike is in row C", "Wake me at 7 on weekdays", "Add milk and eggs to my shopping list",
		"How do I sum a column of a CSV?",
	} {
		j.must("ask", request)
	}
	for _, view := range []string{"history", "memory", "words", "help", "settings", "chat"} {
		p.view(view)
		p.until(`document.querySelector("#` + view + ` li")`)
		check(view)
	}
	j.put("plan.txt", "Monday: write\nTuesday: rest\n")
	j.do(event.OK, "set_timer", `{"seconds":1,"label":"tea"}`)
	p.shows("#ringing", "tea")
	j.inTerminal(`do write_file '{"path":"plan.txt","content":"Monday: write\nTuesday: ship it\n"}'`)
	p.shows("#detail", "ship it")
	check("question")
	p.press("Stop")
	p.view("settings")
	p.press("Run the first steps again")
	for step := range 5 {
		p.shows("#step", fmt.Sprint("Step ", step+1))
		check(fmt.Sprint("step", step+1))
		p.click("#forward")
	}
}
