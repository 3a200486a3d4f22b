package e2e

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"jarvis/act/screen/marks"
	"jarvis/internal/base/event"
)

// marked counts the pixels of the screen that have the colour of a number's tag.
func (j *jarvis) marked() int { return j.pixelsOf(marks.Paper) }

func (j *jarvis) pixelsOf(c color.RGBA) int {
	xgb.Logger.SetOutput(io.Discard)
	x, err := xgb.NewConnDisplay(on(j.t, "printenv", "DISPLAY"))
	if err != nil {
		j.t.Fatal(err)
	}
	defer x.Close()
	s := xproto.Setup(x).DefaultScreen(x)
	root, everyPlane := xproto.Drawable(s.Root), ^uint32(0)
	picture, _ := xproto.GetImage(x, xproto.ImageFormatZPixmap, root, 0, 0, s.WidthInPixels, s.HeightInPixels, everyPlane).Reply()
	return bytes.Count(picture.Data, []byte{c.B, c.G, c.R})
}

// numberOf gives the number that is drawn on a control, as the model is told it.
func (j *jarvis) numberOf(control string) string {
	before, _, _ := strings.Cut(j.do(event.OK, "read_screen"), " "+control+"]")
	return before[strings.LastIndex(before, "#")+1:]
}

// cellsTo gives the three numbers of the grid that lead to a pixel.
func cellsTo(pixel image.Point, monitor image.Rectangle) (numbers []string) {
	g := marks.Grid{Area: monitor, Monitor: monitor}
	for range 3 {
		for i, cell := range g.Cells() {
			if pixel.In(cell) {
				g.Area, numbers = cell, append(numbers, fmt.Sprint(i+1))
			}
		}
	}
	return numbers
}

const pad = `<button id=one>One</button> <button id=two>Two</button> <input id=name><p style="height: 9000px">
	<script>onmousedown = (e) => report("down " + e.screenX + "," + e.screenY); onmouseup = (e) => report("up " + e.screenX + "," + e.screenY);
	onscroll = () => { report("scrolled"); scrollY > 300 && report("far") }</script>` + reporting

func TestNumbersAndTheGridAreDrawnTakeNoClicksAndGoWhenTheWindowChanges(t *testing.T) {
	t.Parallel()
	j, page := newJarvis(t, plainVoice).start(), openPage(t, pad)
	isDrawn := func() bool { return j.marked() > 200 }
	j.tell("show numbers")
	if !isDrawn() || !strings.Contains(activeTitle(t), "Test page") {
		t.Fatalf("%d pixels are marked, and %q has the focus", j.marked(), activeTitle(t))
	}
	j.work(page, task{j.numberOf("button Two"), "two!"})
	j.tell("show numbers")
	j.work(page, task{"put Asha in " + j.numberOf("field") + " and click " + j.numberOf("button One"), "name=Asha|one!"})

	var monitor image.Rectangle
	fmt.Sscanf(j.do(event.OK, "get_screen_size"), "%dx%d", &monitor.Max.X, &monitor.Max.Y)
	from, to := strings.Join(cellsTo(image.Pt(611, 433), monitor), "|"), strings.Join(cellsTo(image.Pt(702, 507), monitor), "|")
	j.work(page,
		task{"show grid|" + from + "|click", "down 611,433"},
		task{"show grid|" + from + "|drag from here|" + to + "|drop here", "down 611,433|up 702,507"},
		task{"show grid|500", "~no number 500"})
	j.tell(strings.Split(from, "|")[0])
	on(t, "xdotool", "mousemove", "612", "434", "click", "1") // on the enlarged cell
	page.await("down 612,434")

	j.tell("hide grid|show numbers")
	on(t, "xdotool", "click", "5")
	eventually(t, "the numbers to go", func() bool { return !isDrawn() })
	j.work(page, task{"keep scrolling fast", "far"}, task{"stop", "~"})
	time.Sleep(400 * time.Millisecond) // for the last click's smooth scroll
	j.work(page, task{"what time is it", "-scrolled"})
}

func TestLongWindowsAreFoundAsPeopleCallThem(t *testing.T) {
	inSuite(t, "long")
	j := newJarvis(t, plainVoice).start()
	window(t, "Shell", "xterm", "-T", "Shell", "-e", "sh", "-c", "cat > "+j.file("typed"))
	page := openPage(t, pad)
	e := openEditor(j)
	j.tell("type hello in the terminal and press enter")
	eventually(t, "the terminal to get it", func() bool { data, _ := os.ReadFile(j.file("typed")); return string(data) == "hello\n" })
	contains(t, j.tell("copy"), "no keys")
	for _, step := range [][2]string{
		{"switch to the previous window", "letter.txt"}, {"switch to chrome", "Test page"}, {"new tab", "New Tab"}, {"close tab", "Test page"},
	} {
		j.tell(step[0])
		awaitTitle(t, step[1])
	}
	j.work(page, task{"reload", "loaded"}, task{"page down", "far"})
	for _, away := range []string{"minimise everything", "next workspace"} {
		j.tell(away)
		eventually(t, "no window in front", func() bool { return strings.Contains(j.tell("what can I say"), "You can say") })
		j.tell("open the browser")
		awaitTitle(t, "Test page")
	}

	own := "[[command]]\nsay = 'my thing'\ndo = [{tool = 'click_element', name = 'One'}]\napp = 'chromium'\n" +
		"[[command]]\nsay = 'my thing'\napp = 'mousepad'\n" +
		"do = [{tool = 'hotkey', keys = 'ctrl+r'}, {tool = 'wait_for', control = 'Replace with'},\n" +
		"{tool = 'click_element', name = 'Close'}, {tool = 'wait_for', window = 'letter.txt'}, {tool = 'type_text', text = 'back'}]\n"
	os.WriteFile(filepath.Join(j.home, "commands.toml"), []byte(own), 0o600)
	j.work(page, task{"my thing", "one!"}, task{"what can I say", "~my thing"})
	j.tell("switch to the editor|my thing")
	e.saves("back")
}

// handsFree starts voice control with the one press of the key that its tests make.
func handsFree(t *testing.T, settings string) *jarvis {
	start := utterance(t, "Start voice control.")
	j := newJarvis(t, settings).start()
	j.speakInto(talkKey, start)
	if !next[event.VoiceControl](j).On {
		t.Fatal("voice control is off")
	}
	next[event.Done](j)
	time.Sleep(500 * time.Millisecond)
	return j
}

func TestLongAFormIsFilledInByVoiceAlone(t *testing.T) {
	inSuite(t, "long")
	tasks := []task{
		{"Type Peter in the first name field.", "first=Peter"}, {"Put London in the city field.", "city=London"},
		{"Choose Canada from the country list.", "country=Canada"}, {"Set the quantity to three.", "quantity=3"},
		{"Select large.", "large=true"}, {"Check remember me and subscribe, then press save.", "remember=true|subscribe=true|save!"},
		{"Turn off gift wrap.", "gift=false"}, {"Go into the notes box.", "notes focused"}, {"Click place order.", "submitted"},
		{"Click continue.", "continue!"}, {"Click the coupon field and type welcome.", "coupon=welcome"},
	}
	j := handsFree(t, plainVoice)
	page := openForm(t, "plain")
	say := func(text string) {
		speak(t, utterance(t, text))
		time.Sleep(1500 * time.Millisecond)
	}
	for _, task := range tasks {
		say(task.say)
		for want := range strings.SplitSeq(task.reports, "|") {
			if !within(5*time.Second, func() bool { return page.reported(want) }) {
				t.Errorf("%q lacks %q; the replies are %v", task.say, want, bodies[event.Response](j.all()))
			}
		}
	}
	say("Show numbers.")
	page.forget()
	say("Number " + j.numberOf("button Continue") + ".")
	page.await("continue!")
	turns := count[event.Done](j)
	say("What is the capital of Australia?")
	say("Go to sleep.")
	eventually(t, "voice control to end", func() bool { return count[event.VoiceControl](j) == 2 && count[event.Done](j) > turns })
	say("Click continue.")
	if n := count[event.Done](j) - turns; n != 1 || count[event.Speaking](j) > 3 {
		t.Errorf("%d turns for one command, and %d spoken replies", n, count[event.Speaking](j))
	}
}

func TestLongWithVoiceControlAHighRiskTakesTheShownWordsAndNoPlainYes(t *testing.T) {
	inSuite(t, "long")
	j := handsFree(t, plainVoice+"safety.confirm_word = true")
	j.put("notes.txt", "old")
	j.inTerminal(`do write_file '{"path":"notes.txt","content":"new"}'`)
	word := next[event.Approval](j).Word
	time.Sleep(5 * time.Second) // while it is asked aloud
	if j.marked() < 1000 {
		t.Error("the words are not on the screen")
	}
	speak(t, utterance(t, "Yes."))
	time.Sleep(8 * time.Second)
	j.holds("notes.txt", "old")
	for _, between := range []string{" ", ", ", ". "} { // this voice garbles about one pair in fourteen
		speak(t, synthesise(t, strings.ReplaceAll(word, " ", between)+"."))
		if within(10*time.Second, func() bool { return count[event.Answered](j) > 0 }) {
			break
		}
	}
	if !next[event.Answered](j).Approved {
		t.Errorf("%q was no yes", word)
	}
}

func TestLongAPageIsReadAloudPausedAndResumed(t *testing.T) {
	inSuite(t, "long")
	pause := utterance(t, "Pause reading.")
	j := handsFree(t, "")
	openPage(t, `<nav><a href=#>Catalogue</a> and offers</nav><main><h1>Harbour news</h1>
		<p>The ferry to the island leaves every morning at nine, and returns in the evening.
		<p>Tickets are sold at the <a href=#>little office</a> beside the old lighthouse on the pier.
		<p>Dogs and bicycles travel free of charge all through the summer.</main><footer style="margin-top: 300px">Copyright</footer>`)
	ear := listenToSpeaker(t)
	speak(t, utterance(t, "Read this page to me."))
	j.expectTool("read_aloud")
	time.Sleep(9 * time.Second)
	speak(t, pause)
	if done := next[event.Done](j); done.Outcome != event.Stopped {
		t.Fatalf("the reading ended as %s", done.Outcome)
	}
	first, place := strings.ToLower(ear.words(t, 0)), len(ear.samples())
	speak(t, utterance(t, "Continue reading."))
	next[event.Done](j)
	rest := strings.ToLower(ear.words(t, place))
	contains(t, first, "every morning")
	contains(t, rest, "free of charge")
	if strings.Contains(first+rest, "catalog") || strings.Contains(rest, "copyright") || strings.Contains(rest, "every morning") {
		t.Errorf("it read %q, and then %q", first, rest)
	}
}

func TestLongTenMinutesOfReadSpeechCauseNoAction(t *testing.T) {
	inSuite(t, "long")
	clips, _ := filepath.Glob(shared(t, "speech") + "/[al]*.wav") // LibriSpeech and CMU ARCTIC
	j := handsFree(t, plainVoice)
	openForm(t, "plain")
	turns := count[event.Done](j)
	for i, began := 0, time.Now(); time.Since(began) < 10*time.Minute; i++ {
		speak(t, clips[i%len(clips)])
		time.Sleep(time.Duration(i%3) * 600 * time.Millisecond) // so that some run together, and some stand alone
	}
	time.Sleep(2 * time.Second)
	speak(t, utterance(t, "Go to sleep."))
	eventually(t, "voice control to end", func() bool { return count[event.VoiceControl](j) == 2 && count[event.Done](j) > turns })
	if count[event.Done](j) != turns+1 {
		t.Errorf("it took %v", bodies[event.Heard](j.all()))
	}
}
