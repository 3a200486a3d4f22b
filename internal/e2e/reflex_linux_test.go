package e2e

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"jarvis/internal/base/event"
)

func TestATimerSetWithNoCopyRunningRingsOnceOneIsUntilDismissed(t *testing.T) {
	t.Parallel()
	notice, speaker := watchNotices(t), listenToSpeaker(t)
	j := newJarvis(t, "")
	contains(t, j.must("ask", "--quiet", "set a pizza timer for 1 second"), "needs Jarvis to be running")
	j.start()
	notice("Your pizza timer is up", "Dismiss", "Snooze")
	next[event.Idle](j)
	contains(t, speaker.words(t, 0), "timer is")
	contains(t, j.do(event.OK, "list_timers"), "pizza timer is ringing")
	contains(t, j.must("ask", "--quiet", "snooze for 2 seconds"), "Snoozed")
	eventually(t, "it to ring again", func() bool { return strings.Contains(j.do(event.OK, "list_timers"), "ringing") })
	j.must("stop")
	contains(t, j.do(event.OK, "list_timers"), "No timers")
}

func TestAMissingSlotIsAskedForAndTimersAreCancelledByName(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, muted).start()
	for _, exchange := range [][2]string{
		{"Set a timer", "For how long?"},
		{"For ten minutes.", "Timer set for 10 minutes."},
		{"Say that again", "Timer set for 10 minutes."},
		{"Start a 5 minute tea timer and set a timer for 1 hour", "Tea timer set for 5 minutes. Timer set for 1 hour."},
		{"Cancel the timer", ""},
		{"Cancel the tea timer", "Cancelled the tea timer."},
		{"Delete the 10 minute timer", "Cancelled the timer for 10 minutes."},
		{"Cancel all timers", "Cancelled the timer for 1 hour."},
		{"I need a reminder", "What should I remind you of?"},
		{"Lock the computer", "For what time?"},
		{"Kal shaam saadhe paanch baje", "Reminder set for 5:30 PM tomorrow: Lock the computer."},
		{"Which reminders have I got coming up?", "Reminder for 5:30 PM tomorrow"},
	} {
		o := j.run("ask", exchange[0])
		if (o.code == 0) != (exchange[1] != "") || !strings.HasPrefix(o.out, exchange[1]) {
			t.Errorf("%q: %+v", exchange[0], o)
		}
	}
}

func TestParaphrasesAreTakenAndWhatIsHalfUnderstoodIsNot(t *testing.T) {
	t.Parallel()
	const other = `{"intent":"other"}`
	cases := [][2]string{
		{"Jarvis, this is far too loud, bring it down.", `"action":"down"`},
		{"Could you put the volume at about 35, thanks", `"level":35`},
		{"Get a countdown going for 12 minutes", `"seconds":720`},
		{"Mujhe bees minute ka ek timer chahiye", `"seconds":1200`},
		{"I have to be awake at 6:15 tomorrow, set an alarm", `T06:15"`},
		{"Tell me the result of 12 times 12", `"12 * 12"`},
		{"How much charge has this laptop got left?", "get_battery_status"},
		{"Grab me a quick screenshot", `"screenshot"`},
		{"Could you remind me tomorrow at 9 am to email Priya?", `"text":"email Priya"`},
		{"Remind me at 5 pm to close Slack and lock the screen", `"text":"close Slack and lock the screen"},"due"`},
		{"Mute the sound, and take a screenshot and lock the screen", "lock_screen"},
		{"Please don't turn the volume up", other},
		{"Set a timer for ten minutes and order a taxi", other},
		{"Why is the volume so high?", other},
		{"What time is it in Sydney?", `"place":"sydney"`},
		{"Pause the music if somebody calls", other},
		{"Awaaz mat badhana", other},
		{"How do I take a screenshot on a Mac?", other},
	}
	var sentences []string
	for _, c := range cases {
		sentences = append(sentences, c[0])
	}
	for i, line := range newJarvis(t, "").headless().explained(sentences) {
		if !strings.Contains(line, cases[i][1]) {
			t.Errorf("%q is %s", sentences[i], line)
		}
	}
}

func labelledCommands(t testing.TB) (texts, intents []string) {
	data, _ := os.ReadFile(shared(t, "commands/dev.jsonl"))
	for line := range strings.Lines(string(data)) {
		var row struct{ Text, Expect string }
		json.Unmarshal([]byte(line), &row)
		texts = append(texts, row.Text)
		intents = append(intents, row.Expect)
	}
	return texts, intents
}

// The weights were trained on these rows, so this only shows that they still fit the features. brain/reflex/train measures.
func TestTheWeightsFitTheFeatures(t *testing.T) {
	t.Parallel()
	texts, intents := labelledCommands(t)
	var commands, caught int
	for i, line := range newJarvis(t, "").headless().explained(texts[:600]) {
		if intents[i] != "other" {
			commands++
			if strings.Contains(line, `"intent":"`+intents[i]+`"`) {
				caught++
			}
		}
	}
	if commands == 0 || caught < commands*9/10 {
		t.Errorf("%d of %d were caught", caught, commands)
	}
}

// BenchmarkExplain times each line through a running `jarvis explain`.
func BenchmarkExplain(b *testing.B) {
	texts, _ := labelledCommands(b)
	cmd := newJarvis(b, "").headless().command("explain")
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	background(b, cmd)
	var times []time.Duration
	for answers := json.NewDecoder(out); b.Loop(); {
		for _, text := range texts {
			start := time.Now()
			in.Write([]byte(text + "\n"))
			answers.Decode(&struct{}{})
			times = append(times, time.Since(start))
		}
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
}

func TestTheTrayProgramUsesItsTemplatesWhileMiniLMIsMissing(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, muted)
	j.env = append(j.env, "JARVIS_MODELS="+t.TempDir(), "HF_ENDPOINT="+stalledServer(t))
	contains(t, j.start().must("ask", "set a timer for ten minutes"), "10 minutes")
	contains(t, j.run("ask", "get a countdown going for 12 minutes").err, "needs a language model")
}

func TestOwnCommandsAreTaughtReloadedAndPassTheGate(t *testing.T) {
	t.Parallel()
	notice := watchNotices(t)
	j := newJarvis(t, muted).start()
	file := filepath.Join(j.home, "commands.toml")
	const lesson = "When I say focus time, set the volume to 20 and set a timer for 25 minutes."
	j.run("ask", lesson)
	j.do(event.Denied, "--yes", "add_command", params("phrase", "focus time", "does", "mute"))
	if exists(file) {
		t.Fatal("it was saved with no yes, or not by the reflex")
	}
	contains(t, j.must("ask", "--yes", lesson), "Saved")
	contains(t, j.must("ask", "Focus time, please."), "20%", "Timer set for 25 minutes")

	taught, _ := os.ReadFile(file)
	os.WriteFile(file, append(taught, `
[[command]]
say = "make a note called {title}"
run = ["touch", "{title}"]
[[command]]
say = "tidy up"
do = [{tool = "trash_file", path = "a; b $(c)"}]
[[command]]
say = "dance"
do = [{tool = "boogie"}]
`...), 0o600)
	notice("commands.toml line 18", "boogie")
	j.must("ask", "make a note called a; b $(c)")
	contains(t, j.run("ask", "make a note called --version").out, "starts with a dash")
	contains(t, j.run("ask", "tidy up").out, "got no yes")
	j.holds("a; b $(c)", "")
}

// stalledServer takes requests and never answers them.
func stalledServer(t testing.TB) string {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }))
	t.Cleanup(server.Close)
	return server.URL
}
