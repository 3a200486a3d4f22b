package e2e

import (
	"fmt"
	"net"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"jarvis/internal/base/event"
	"jarvis/internal/base/store"
	"jarvis/internal/testbed/scripted"
)

const richAnswer = "Use **two** steps, as [the manual](https://example.org/a) says, and not [this](javascript:alert(1)).\n\n" +
	"1. Read the file\n2. Sum a column\n\n```python\nimport pandas as pd\nprint(pd.read_csv(\"a.csv\")[\"total\"].sum())\n```\n\n" +
	"| Month | Total |\n|-|-|\n| May | 12 |\n\n<img src=x onerror=alert(1)>"

func nativeModel(s *scripted.Server) string { return fmt.Sprintf("model.url = %q\n", s.URL) }

// keepsCopies has the page keep what it copies, since a headless browser lets no test read its clipboard.
const keepsCopies = `navigator.clipboard.writeText = async text => { window.copied = text }`

func TestBrowserShowsMarkdownKeepsLineBreaksAndOutlastsARestart(t *testing.T) {
	inSuite(t, "page")
	model := scripted.New(t, scripted.Text(richAnswer), scripted.Text("It is *very* **simple**."))
	j := newJarvis(t, muted+nativeModel(model)).start()
	p := j.openTab(t)
	p.shows("#empty", "What time is it?")
	p.until(keepsCopies)
	p.run(chromedp.Focus(chromedp.CSS("#message")))
	chromedp.Call(p.ctx, input.InsertText, input.InsertTextParams{Text: "Why does this fail?\n  total = 0\n  total += x"})
	p.press("Send")
	p.shows(".heard", "fail?\n  total = 0\n  total += x")
	isFormatted := func(in string) {
		p.shows(in+" .reply strong", "two")
		p.shows(in+" .reply td", "May")
		p.shows(in+" .reply", "<img src=x")
		p.counts(in+" .reply a", 1)
		p.counts(in+" .reply img", 0)
	}
	isFormatted("#turns")
	contains(t, model.Requests()[0], `fail?\n  total = 0`)
	p.press("Copy the code")
	p.until(`window.copied?.startsWith("import pandas") && window.copied.endsWith("sum())\n")`)
	p.press("Copy the answer")
	p.until(fmt.Sprintf("window.copied === %q", richAnswer))

	j.must("quit")
	p.shows(".troubles", "not running")
	p.until(`[...document.querySelectorAll("[data-press], #compose button, [data-key]")].every(e => e.disabled)`)
	<-j.process.Done()
	j.start()
	isFormatted("#earlier")
	p.enter("#message", "what is 2 * 3 * 4")
	p.shows("#turns .reply", "24")
	p.reload()
	p.shows("#turns .reply", "24")
	p.shows("#earlier", "fail?")
	p.counts("#chat .turn", 2)
	for i, request := range []string{"explain it in short", "say that again"} { // all of this answer can be said aloud
		p.enter("#message", request)
		p.counts("#turns .reply em", i+1)
	}
}

func TestBrowserSaysThatItsPortIsTakenAndComesBackWithIt(t *testing.T) {
	inSuite(t, "page")
	j := newJarvis(t, muted+"page.port = 0\n").start()
	j.do(event.OK, "remember", params("fact", "My bike is in row C"))
	p := j.openTab(t)
	p.view("memory")
	address, _ := url.Parse(j.must("open", "--print"))
	j.must("quit")
	<-j.process.Done()
	listener, err := net.Listen("tcp", address.Host)
	if err != nil {
		t.Fatal(err)
	}
	other := &http.Server{Handler: http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if r.URL.Query().Has("token") || r.Header.Get("Authorization") != "" {
			t.Error("the other program was given the token:", r.URL.Path)
		}
	})}
	go other.Serve(listener)
	j.configure(muted + "page.port = " + address.Port())
	j.start()
	p.shows(".troubles", "Another program has taken")
	p.view("history")
	p.view("memory")
	j.do(event.OK, "remember", params("fact", "My locker is number 12"))
	other.Close()
	p.shows("#status", "Ready")
	p.shows("#facts", "locker")
	p.shows("#facts", "row C")
}

func TestBrowserShowsWaitingRequestsAndANewOneCutsTheSpeech(t *testing.T) {
	inSuite(t, "page")
	goOn := make(chan struct{})
	model := scripted.New(t, func(w http.ResponseWriter, r *http.Request, body string) {
		<-goOn
		scripted.Text("Owls hunt at night. They eat mice, voles, moths and small birds.")(w, r, body)
	})
	j := newJarvis(t, plainVoice+nativeModel(model)).start()
	p := j.openTab(t)
	p.enter("#message", "tell me about owls")
	p.shows("#status", "Thinking")
	p.enter("#message", "set a timer for five minutes")
	p.enter("#message", "what is six times seven")
	p.counts("#waiting li", 2)
	p.reload()
	p.counts("#waiting li", 2)
	p.press("Withdraw set a timer")
	p.counts("#waiting li", 1)
	close(goOn)
	p.shows(".reply", "42")
	p.shows(".reply", "small birds")
	p.shows("#status", "Ready")
	contains(t, j.do(event.OK, "list_timers"), "no timer")

	j.setLongStatus("elephant")
	p.enter("#message", "timer status")
	p.shows("#status", "Speaking")
	p.enter("#message", "what is five times five")
	p.shows(".reply", "25") // the first reply would take half a minute
	done := bodies[event.Done](j.all())
	if cut := done[len(done)-1]; cut.Outcome != event.Completed || cut.Timings.Speaking > 20_000 {
		t.Errorf("the long reply ended as %+v", cut)
	}
}

func TestBrowserAsksWithoutTakingTheFocus(t *testing.T) {
	inSuite(t, "page")
	j := newJarvis(t, muted).start()
	p := j.openTab(t)
	j.put("plan.txt", "old")
	overwrite := func(content string) { j.inTerminal(`do write_file '{"path":"plan.txt","content":"` + content + `"}'`) }
	p.run(chromedp.Focus(chromedp.CSS("#message")), chromedp.KeyEvent("half a sen"))
	overwrite("new")
	p.shows("#countdown", "s left")
	p.shows("#status", "Waiting for your answer")
	p.run(chromedp.KeyEvent("tence"))
	p.holds("#message", "half a sentence")
	p.pressable("#yes")
	p.enter("#message", "yes")
	p.shows("[data-status=ok]", "write_file")
	p.shows("#status", "Ready")
	j.holds("plan.txt", "new")

	overwrite("newer")
	p.shows("#countdown", " 3")
	p.shows(".note", "No answer came in time")
	p.counts(".note:not(:empty)", 1)
	j.holds("plan.txt", "new")
}

func TestBrowserFollowsTheNewestTurnUnlessTheUserScrolledUp(t *testing.T) {
	inSuite(t, "page")
	j := newJarvis(t, muted).withHistory(20).start()
	p := j.openTab(t)
	const scroller = `document.querySelector("#chat .scroll")`
	const atTheEnd = `(s => s.scrollTop > 0 && s.scrollHeight - s.scrollTop - s.clientHeight < 40)(` + scroller + `)`
	j.put("plan.txt", "old")
	for answered := range 2 { // a question takes room from the turns, and gives it back
		j.inTerminal(`do write_file '{"path":"plan.txt","content":"new"}'`)
		p.shows("#countdown", "s left")
		p.until(atTheEnd)
		p.click("#no")
		p.counts("#turns [data-status=denied]", answered+1)
		p.shows("#status", "Ready")
		p.until(atTheEnd)
	}
	p.until(`(` + scroller + `.scrollTop = 0, true)`)
	j.must("ask", "what is six times seven")
	p.shows("#turns", "42")
	p.until(scroller + `.scrollTop === 0`)
}

func TestBrowserTellsOfSpeechSilenceRingingAndFaults(t *testing.T) {
	inSuite(t, "page")
	sentence := utterance(t, "Please remember that the spare key to the garden shed is under the blue flower pot by the back door.")
	j := newJarvis(t, plainVoice+"model.url = 'http://127.0.0.1:1/v1'").start()
	p := j.openTab(t)
	p.press("Talk")
	p.shows("#status", "Listening")
	hum := make([]float32, 7*16000) // a quiet room, since pure silence means a muted microphone
	for i := range hum {
		hum[i] = float32(i%7-3) / 3000
	}
	speak(t, save(t, "hum.wav", hum))
	p.shows(".note", "No speech was heard")
	p.press("Talk")
	p.shows("#status", "Listening")
	background(t, screen(t).Command("paplay", "--device=mic", sentence))
	p.shows(".heard", "…")
	p.shows(".reply", "remember")

	p.enter("#message", "why is the sky blue")
	p.shows(".failure", "change its address in Settings (nothing answers at 127.0.0.1:1)")
	p.enter("#message", "set a timer for one second")
	p.shows("#ringing", "timer")
	for range 2 {
		for !next[event.Response](j).Unasked {
		}
	}
	p.counts("#turns .turn", 4)
	p.press("Snooze")
	p.shows(".reply", "10 minutes")
	p.enter("#message", "set a timer for two seconds")
	p.press("Dismiss")
	p.until(`document.querySelector("#ringing").hidden`)
	p.view("history")
	p.shows("#found .failure", "Failed: The model's server")
}

// withHistory gives it turns, of which every tenth is about pasta.
func (j *jarvis) withHistory(turns int) *jarvis {
	data, _ := store.Open(j.t.Context(), filepath.Join(j.home, "jarvis.db"))
	defer data.Close()
	for i := range turns {
		turn := store.Turn{At: time.Now(), Heard: fmt.Sprint("What’s request ", i), Reply: "Done.", Outcome: event.Completed}
		if i%10 == 0 {
			turn.Reply = "The pasta timer at the Café has rung."
		}
		data.AddTurn(j.t.Context(), turn)
	}
	return j
}

func TestBrowserPagesSearchesAndUpdatesTheHistory(t *testing.T) {
	inSuite(t, "page")
	j := newJarvis(t, muted).withHistory(130).start()
	p := j.openTab(t)
	p.view("history")
	for _, shown := range []int{50, 100} {
		p.counts("#found .turn", shown)
		p.press("Show older")
	}
	p.counts("#found .turn", 130)
	j.must("ask", "what is six times seven")
	p.shows("#found .turn:first-child", "42")
	p.counts("#found .turn", 131)
	p.enter("#search", "cafe what's pasta")
	p.counts("#found .turn", 13)
	p.until(`window.fetch = () => Promise.reject()`)
	p.press("Export")
	p.shows(".complaint", "was not exported")
}

func TestBrowserAddsEditsAndBringsBackFactsAndTimers(t *testing.T) {
	inSuite(t, "page")
	j := newJarvis(t, muted).start()
	p := j.openTab(t)
	p.view("memory")
	p.enter("#new-fact input", "My bike is in row C")
	p.press("Edit My bike")
	p.enter("#facts input", "My bike is in row D")
	p.shows("#facts li", "row D")
	p.counts("#facts li", 1)
	p.press("Forget My bike")
	p.counts("#facts li", 0)
	p.click("#memory [data-press=undo]")
	p.shows("#facts", "row D")

	p.enter("#new-timer label:nth-child(2) input", "soonish")
	p.shows("#new-timer .refusal", "soonish")
	p.holds("#new-timer label:nth-child(2) input", "soonish")
	p.enter("#new-timer label:nth-child(2) input", "weekdays at 7 am")
	p.shows("#timers small", "repeats")
	p.press("Edit")
	p.enter("#timers input", "gym")
	p.shows("#timers li", "gym")
	p.press("Cancel")
	p.counts("#timers li", 0)
	p.click("#memory [data-press=undo]")
	p.shows("#timers li", "gym")
	contains(t, j.do(event.OK, "list_timers"), "gym", "7:00 AM", "weekday")
}

func TestBrowserKeepsAFilesNameAndAFeedAsText(t *testing.T) {
	inSuite(t, "page")
	const hostile = "<img src=x onerror=alert(1)> [a](http:x) **b**"
	feed := scripted.New(t, func(w http.ResponseWriter, _ *http.Request, _ string) {
		fmt.Fprintf(w, `<rss version="2.0"><channel><title>N</title><item><title>%s</title></item></channel></rss>`,
			strings.ReplaceAll(hostile, "<", "&amp;lt;"))
	})
	j := newJarvis(t, muted+fmt.Sprintf("news.feeds = [%q]\nweb.allow_hosts = ['127.0.0.1']", feed.URL)).start()
	j.put("odd/"+hostile, "")
	p := j.openTab(t)
	j.do(event.OK, "list_directory", params("path", "odd"))
	p.shows(".reply", hostile)
	p.enter("#message", "read me the news")
	p.shows(".turn:nth-child(2) .reply", "[a](http:x) **b**")
	p.view("history")
	p.counts("#found .turn", 2)
	p.counts(".turn img, .turn a, .turn strong", 0)
}

// BenchmarkPage gives the time to the first paint of History, and to a search's, with 100,000 turns over that with 1,000.
func BenchmarkPage(b *testing.B) {
	const painted = `new Promise(done => {
		const began = performance.now();
		new MutationObserver(() => requestAnimationFrame(() => setTimeout(() => done(performance.now() - began))))
			.observe(document.querySelector("#found"), { childList: true });
		%s
	})`
	const search = `const field = document.querySelector("#search"); field.value = %q; field.dispatchEvent(new Event("input"))`
	actions := map[string]string{
		"paint": `location.hash = "#history"`, "common": fmt.Sprintf(search, "request done"), "rare": fmt.Sprintf(search, "pasta cafe"),
	}
	took := map[string][]float64{}
	for _, turns := range []int{1000, 100_000} {
		j := newJarvis(b, muted).withHistory(turns).start()
		p := j.openTab(b)
		time.Sleep(10 * time.Second) // the models load
		for name, action := range actions {
			var times []float64
			for range 15 {
				p.view("chat")
				p.shows("#compose", "Send")
				p.reload()
				p.shows("#earlier", "request")
				if name != "paint" {
					p.view("history")
					p.counts("#found .turn", 50)
				}
				times = append(times, get(p, chromedp.Evaluate[float64](fmt.Sprintf(painted, action), chromedp.EvalAwaitPromise)))
			}
			slices.Sort(times)
			took[name] = append(took[name], times[len(times)/2])
		}
		j.must("quit")
	}
	for name, ms := range took {
		b.Logf("%s: %.0f ms", name, ms)
		b.ReportMetric(ms[1]/ms[0], name+"-ratio")
	}
}
