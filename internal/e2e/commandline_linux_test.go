package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"jarvis/internal/base/event"
	"jarvis/internal/base/store"
)

func TestTheCommandLineWorksWithNoDisplaySoundOrBus(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, "").headless()
	o := j.run("ask", "what time is it")
	if o.code != 0 || !strings.HasPrefix(o.out, "It's ") || !strings.Contains(o.err, "not said aloud") {
		t.Errorf("got %+v", o)
	}
	contains(t, j.run().err, "no display", "jarvis ask")
	contains(t, j.do(event.Failed, "screenshot"), "needs a desktop")
	contains(t, j.do(event.Failed, "set_timer", "{seconds: 5}"), "not valid JSON")
	stamp, _, _ := strings.Cut(j.do(event.OK, "get_current_time"), ",")
	if _, err := time.Parse(time.RFC3339, stamp); err != nil {
		t.Errorf("%q is not ISO 8601", stamp)
	}
	contains(t, j.must("tools", "--json"), `"name":"type_text","risk":"medium"`)
	j.put("blocked/bwrap", "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2; exit 1")
	os.Chmod(j.file("blocked/bwrap"), 0o755)
	j.env = append(j.env, "PATH="+j.file("blocked")+":"+os.Getenv("PATH"))
	contains(t, j.must("doctor"), "ok    recognition", "warn  microphone", "uid map")
	contains(t, j.run("ask", "--audio", program).err, "not a WAV file")
	contains(t, j.run("ask", strings.Repeat("a", 8001)).err, "the limit is 8000")

	want := `{"intent":"app.open","tool":"open_app","params":{"app_name":"notepad"}}` + strings.Repeat("\n"+`{"intent":"other"}`, 2)
	if got := j.explain("\ufeffOpen, Notepad.\r\n\r\nsing to me"); got != want {
		t.Errorf("explain printed\n%s", got)
	}

	contains(t, j.run("ask", "--quiet", "sing to me").err, "smollm2-1.7b", "In a terminal: jarvis models use ")
	j.configure("[speak]\nvoise = 'x'")
	contains(t, j.run("ask", "what time is it").err, "line 3", `did you mean "speak.voice"`)
}

func TestCommandsAtOnceAllGetTheirTurnAndAreRecorded(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, "").headless()
	var all sync.WaitGroup
	for n := range 8 {
		all.Go(func() {
			o := j.run("ask", "--quiet", fmt.Sprintf("set a timer for %d hours", n+2))
			if !strings.Contains(o.out, fmt.Sprint(n+2, " hours")) {
				t.Errorf("got %+v", o)
			}
		})
	}
	all.Wait()
	data, err := store.Open(t.Context(), filepath.Join(j.home, "jarvis.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer data.Close()
	turns, _ := data.SearchTurns(t.Context(), "")
	if len(turns) != 8 || turns[0].Actions[0].Tool != "set_timer" {
		t.Errorf("the history holds %+v", turns)
	}
}

func TestBenchTimesEachStage(t *testing.T) {
	t.Parallel()
	report := newJarvis(t, "").headless().must("bench", "--rounds=1", "--json", utterance(t, "What time is it?"))
	contains(t, report, `"end of speech"`, `"recognition"`, `"decision"`, `"action"`, `"first sound"`, `"p95_ms"`)
}
