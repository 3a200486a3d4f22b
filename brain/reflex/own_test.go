package reflex

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"jarvis/act"
)

// withOwn returns a reflex with a commands.toml, and a way to get the file's faults.
func withOwn(t *testing.T, text string) (*Reflex, func() string) {
	r, faults := load(t), ""
	r.Own = Unchecked(filepath.Join(t.TempDir(), "commands.toml"))
	r.Own.Report = func(err error) { faults = fmt.Sprint(err) }
	os.WriteFile(r.Own.Path, []byte(text), 0o600)
	return r, func() string {
		r.Own.Refresh()
		return faults
	}
}

const sample = `[[command]]
say = ["brew for {length:duration}", "chai {length:duration}"]
do = [{tool = "set_timer", seconds = "{length}", label = "tea"}]

[[command]]
say = "look {what} up on [the] wiki"
do = [{tool = "open_url", url = "https://wiki.example/?q={what}&x={y}"}]

[[command]]
say = "play {song}"
run = ["player", "--title={song}", "{song}"]
`

func TestSlotsStayValuesHoweverTheFileIsSaved(t *testing.T) {
	t.Parallel()
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	for _, file := range []string{sample, "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n"), utf16} {
		r, _ := withOwn(t, file)
		for text, want := range map[string]string{
			"Jarvis, chaai teen minute": `[{set_timer {"label":"tea","seconds":180}}]`,
			"Look R&D #1 up on wiki":    `[{open_url {"url":"https://wiki.example/?q=R%26D%20%231\u0026x={y}"}}]`,
			`Play "a" {song}`:           `[{run_command {"say":"play {song}","slots":{"song":"\"a\" {song}"}}}]`,
		} {
			if got, _ := r.Match(t.Context(), text); fmt.Sprintf("%s", got.Calls) != want {
				t.Errorf("%q is %s", text, got.Calls)
			}
		}
	}
}

func TestABadLineIsNamedAndTheRestStillWorks(t *testing.T) {
	t.Parallel()
	for entry, want := range map[string]string{
		"say = 'a'\nrun = 'ls | wc'":                    "line 14: run must be a list",
		"say = 'a {x}'\nrun = ['/bin/sh', '-c', '{x}']": "line 14: a shell string",
		"say = 'a {x}'\nrun = ['{x}']":                  "line 14: the program itself",
		"say = 'a {x}'\nrun = ['go.BAT', '{x}']":        "line 14: a batch file",
		"say = 'a'\nrun = ['ls', '{x}']":                "line 14: the phrase has no slot {x}",
		"say = '{x}'\nrun = ['ls']":                     "line 13: \"{x}\" needs a word",
		"say = 'a (b'\nrun = ['ls']":                    "line 13: template",
		"say = 'a {x:colour}'\nrun = ['ls']":            "no kind of slot",
		"say = 'a'":                                     "line 12: this command needs either",
		"say = 'a'\ndo = [{seconds = 1}]":               "line 14: each step needs a tool",
		"sey = 'a'":                                     "line 13: \"command.sey\" is not known",
		"say = “a”":                                     "line 13: ",
	} {
		r, faults := withOwn(t, sample)
		faults()
		os.WriteFile(r.Own.Path, []byte(sample+"[[command]]\n"+entry), 0o600)
		if got, _ := r.Match(t.Context(), "brew for 1 minute"); got.Intent != OwnIntent || !strings.Contains(faults(), want) {
			t.Errorf("%q: %s, and the rest is %q", entry, faults(), got.Intent)
		}
	}
}

func TestALessonIsReadBackAndSaved(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"When I say focus time, close Slack and set a timer for 25 minutes.": `[{close_window {"name":"slack"}} {set_timer {"seconds":1500}}]`,
		"Jarvis, when I say focus time lock the screen":                      `[{lock_screen {}}]`,
		"When I say focus time, mute, open Notepad, and wake me up at 7 am": `[{volume {"action":"mute"}} {open_app {"app_name":"notepad"}} ` +
			`{set_reminder {"at":"07:00"}}]`,
		"Jab main focus time bolun toh awaaz band karo": `[{volume {"action":"mute"}}]`,
		"When I say focus time, order a pizza":          `[]`,
		"When I say stop, lock the screen":              `[]`,
	} {
		r, _ := withOwn(t, "# mine")
		lesson, _ := r.Match(t.Context(), text)
		var asked string
		for _, call := range lesson.Calls {
			gate := act.NewGate(Tools(func() *Reflex { return r }, nil)...)
			gate.Do(t.Context(), &act.Caller{Words: text, Ask: func(_ context.Context, q act.Question) bool {
				asked = q.Summary
				return true
			}}, call)
		}
		got, _ := r.Match(t.Context(), "Focus time!")
		if got.Intent != OwnIntent {
			got = Command{}
		}
		if lesson.Intent != teachIntent || fmt.Sprintf("%s", got.Calls) != want || strings.Contains(asked, "“focus time”") != (want != "[]") {
			t.Errorf("%q: asked %q, and does %s", text, asked, got.Calls)
		}
	}
}
