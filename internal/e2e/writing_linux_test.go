package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/agnivade/levenshtein"

	"jarvis/act/screen/marks"
	"jarvis/internal/base/audio"
	"jarvis/internal/base/event"
	"jarvis/internal/base/writing"
	"jarvis/internal/testbed/scripted"
)

func TestLinesOfTextPassThroughTheStepsOfADictation(t *testing.T) {
	t.Parallel()
	const said = "\ufeffmeet on Tuesday, no, sorry, Wednesday\r\n\r\nno, I mean it\r\n" +
		"Greater than.\r\nmail priya at example dot com question mark"
	for settings, first := range map[string]string{"": "Meet on Wednesday", "tidy = false": "Meet on Tuesday, no, sorry, Wednesday"} {
		cmd := newJarvis(t, "[dictate]\nreplace = {'greater than' = '>'}\n"+settings).headless().command("dictate", "--text")
		cmd.Stdin = strings.NewReader(said)
		if got := capture(t, cmd).out; got != first+"\n\nNo, I mean it\n>\nMail priya@example.com?" {
			t.Errorf("with %q it is %q", settings, got)
		}
	}
}

// letter is said a line at a time. It has five corrections.
const letter = `Dear David, new paragraph.
Thank you for your letter, which reached me last week.
I was very glad to hear that the whole family is well, and that the children like their new school.
We will come to see you on Tuesday, no, sorry, Wednesday.
The train leaves early in the morning, so we should be with you before lunch.
I hope that it does not rain.
Scratch that.
Please do not go to any trouble, because we can easily find a small hotel near the station.
Replace small with quiet.
My sister has asked me to bring you some apples from her garden, and a cake that she made herself.
Would you like anything else from the city, question mark.
We have been busy with the house all summer.
The kitchen is finished at last, but the roof still needs a great deal of work.
That was a terrible idea.
Delete the last sentence.
The builder says that he will come back in the spring, and I am trying hard to believe him.
Select spring.
Winter.
Go to the end of the line.
If the weather is good, we could all walk along the river and have dinner in the old village.
I still remember the fish that we ate there many years ago.
New paragraph.
Give my love to everyone at home, and write again when you have the time.`

const letterAsMeant = `Dear David,

Thank you for your letter, which reached me last week. I was very glad to hear that the whole family is well, and that the children like
their new school. We will come to see you on Wednesday. The train leaves early in the morning, so we should be with you before lunch. Please
do not go to any trouble, because we can easily find a quiet hotel near the station. My sister has asked me to bring you some apples
from her garden, and a cake that she made herself. Would you like anything else from the city? We have been busy with the house all
summer. The kitchen is finished at last, but the roof still needs a great deal of work. The builder says that he will come back in
the winter, and I am trying hard to believe him. If the weather is good, we could all walk along the river and have dinner in the old
village. I still remember the fish that we ate there many years ago.

Give my love to everyone at home, and write again when you have the time.`

// dictateLetter compares the words, the paragraphs and the spoken marks. Commas and full stops are the recogniser's to place.
func (j *jarvis) dictateLetter(read func() string) {
	var clips []string
	for line := range strings.Lines(letter + "\nStop dictation.") {
		clips = append(clips, utterance(j.t, line))
	}
	on(j.t, "xdotool", "key", dictationKey)
	next[event.Listening](j)
	for _, clip := range clips {
		speak(j.t, clip)
		time.Sleep(1200 * time.Millisecond)
	}
	next[event.Done](j)
	plain := func(text string) string {
		unwrapped := regexp.MustCompile(`(\S)\n(\S)`).ReplaceAllString(text, "$1 $2")
		return strings.NewReplacer(",", "", ".", "").Replace(strings.ToLower(unwrapped))
	}
	if got := read(); plain(got) != plain(letterAsMeant) {
		j.t.Errorf("the letter is\n%s\nand the notices are %v", got, bodies[event.Notice](j.all()))
	}
}

func (e editor) text() string {
	e.do(event.OK, "hotkey", params("keys", "ctrl+s"))
	var data []byte
	within(5*time.Second, func() bool { data, _ = os.ReadFile(e.file); return len(data) > 0 })
	return string(data)
}

func (b *browser) last(prefix string) string {
	time.Sleep(300 * time.Millisecond)
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, report := range slices.Backward(b.reports) {
		if value, isOfIt := strings.CutPrefix(report, prefix); isOfIt {
			return value
		}
	}
	return ""
}

const notepad = `<textarea id=t rows=20 cols=80 autofocus></textarea>
	<script>let was; setInterval(() => was != t.value && report("t=" + (was = t.value)), 100)</script>`

func TestLongALetterIsDictatedAndCorrectedInAnEditor(t *testing.T) {
	inSuite(t, "long")
	e := openEditor(newJarvis(t, plainVoice).start())
	e.dictateLetter(e.text)
}

func TestLongALetterIsDictatedAndCorrectedInChromium(t *testing.T) {
	inSuite(t, "long")
	j, page := newJarvis(t, plainVoice).start(), openPage(t, notepad)
	j.dictateLetter(func() string { return page.last("t=") })
}

func TestLongADictationBeginsByVoiceShowsACaptionAndFitsItsField(t *testing.T) {
	inSuite(t, "long")
	j := newJarvis(t, plainVoice).start()
	page := openPage(t, `<input id=q type=search><div id=d contenteditable aria-label=Message><p>Hello.<p>I went to</div>
		<script>d.oninput = () => report("d=" + d.innerText)</script><script>q.oninput = () => report("q=" + q.value)</script>`)
	dictate := func(sentences ...string) {
		j.passOverEvents()
		j.speakInto(talkKey, utterance(t, "Start dictation."))
		for !next[event.Listening](j).Dictation {
		}
		eventually(t, "the caption", func() bool { return j.pixelsOf(marks.Slate) > 5000 })
		for _, sentence := range append(sentences, "Stop dictation.") {
			speak(t, utterance(t, sentence))
			time.Sleep(1200 * time.Millisecond)
		}
		next[event.Done](j)
		eventually(t, "the caption to go", func() bool { return j.pixelsOf(marks.Slate) < 100 })
	}
	j.tell("click the first text box")
	dictate("Cheap flights to London.")
	j.tell("click the message box|go to the bottom")
	dictate("The market with my friend.", "Replace friend with brother.")
	j.tell("capitalise that")
	q, d := page.last("q="), page.last("d=")
	if !strings.EqualFold(q, "Cheap flights to London") || !regexp.MustCompile(`I went to the [Mm]arket with my Brother[.,]$`).MatchString(d) {
		t.Errorf("the search box has %q, and the message %q", q, d)
	}
}

func TestTypedWordsAreSetApartAndASelectionIsRewrittenAndRestored(t *testing.T) {
	t.Parallel()
	model := scripted.New(t, scripted.Text("Here is the polite version:\n\"Please send it.\nThank you.\""))
	j := newJarvis(t, plainVoice+usingModel(model)).start()
	e := openEditor(j)
	j.tell("type send|type letter dot txt full stop|type lock the screen")
	const old = "send letter.txt. Lock the screen"
	e.saves(old)
	j.do(event.OK, "set_clipboard", params("text", "kept"))
	contains(t, j.tell("select all|make this more polite"), "Rewritten")
	contains(t, j.do(event.OK, "read_screen"), "[field] Please send it.\nThank you.")
	contains(t, j.tell("undo that"), "Undid the rewriting")
	contains(t, j.do(event.OK, "read_screen"), "[field] "+old)
	contains(t, j.do(event.OK, "get_clipboard"), "kept")
	if asked := model.Requests(); len(asked) != 1 || !strings.Contains(asked[0], old) || strings.Contains(asked[0], "lock_screen") {
		t.Errorf("the model was asked %.600q", asked)
	}
}

func TestMP3AndFLACAreTranscribedAlsoAsSubtitles(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, "").headless()
	both := j.must("transcribe", "testdata/speech/what-time-is-it.mp3", "testdata/speech/yes-go-ahead.flac")
	contains(t, both, "what time is it", "go ahead")
	contains(t, j.must("transcribe", "--srt", "testdata/speech/what-time-is-it.mp3"), "1\n00:00:00,", " --> 00:00:0", "\nWhat time is it")
	j.put("cut.mp3", "ID3\x04 and the rest")
	contains(t, j.run("transcribe", j.file("cut.mp3")).err, "MP3 audio, which cannot be read")
}

func TestLongSpeltCodesAreWritten(t *testing.T) {
	inSuite(t, "long")
	transcripts, _ := os.ReadFile(shared(t, "spelling/transcripts.tsv"))
	var files []string
	meant := map[string]string{}
	for line := range strings.Lines(string(transcripts)) {
		name, text, _ := strings.Cut(line, "\t")
		files = append(files, shared(t, "spelling/"+name))
		meant[files[len(files)-1]] = text
	}
	bare := func(text string) string { return strings.ToLower(strings.ReplaceAll(text, " ", "")) }
	var wrong, all int
	for line := range strings.Lines(newJarvis(t, "").headless().must(append([]string{"transcribe", "--spell"}, files...)...)) {
		file, got, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		want := bare(writing.Spelt(meant[file]))
		wrong, all = wrong+levenshtein.ComputeDistance(bare(got), want), all+len(want)
	}
	if t.Logf("%d of %d characters are wrong in %d clips", wrong, all, len(files)); 10*wrong > all {
		t.Fail()
	}
}

// BenchmarkRecording transcribes five minutes and an hour of read speech.
func BenchmarkRecording(b *testing.B) {
	clips, _ := filepath.Glob(shared(b, "speech") + "/libri*.wav")
	j := newJarvis(b, "").headless()
	cost := func(minutes int) (seconds, memory float64) {
		long := audio.Clip{Rate: audio.SpeechRate}
		for i := 0; long.Duration() < time.Duration(minutes)*time.Minute; i++ {
			long.Samples = append(long.Samples, samplesOf(clips[i%len(clips)])...)
		}
		j.put("long.wav", string(long.WAV()))
		cmd, began := j.command("transcribe", "--vtt", j.file("long.wav")), time.Now()
		p := background(b, cmd)
		for ; syscall.Kill(cmd.Process.Pid, 0) == nil; time.Sleep(200 * time.Millisecond) {
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
			_, peak, _ := strings.Cut(string(status), "VmHWM:")
			fmt.Sscan(peak, &memory)
		}
		if err := p.Err(); err != nil {
			b.Fatal(err)
		}
		return time.Since(began).Seconds() / float64(minutes), memory / 1024
	}
	shortTime, shortMemory := cost(5)
	longTime, longMemory := cost(60)
	for unit, value := range map[string]float64{
		"ns/op": 0, "s/minute": longTime, "time-ratio": longTime / shortTime, "MB": longMemory, "memory-ratio": longMemory / shortMemory,
	} {
		b.ReportMetric(value, unit)
	}
}
