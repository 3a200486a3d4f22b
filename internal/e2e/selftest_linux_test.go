package e2e

import (
	"slices"
	"strings"
	"testing"

	"jarvis/internal/base/event"
)

// passesSelfTest fails unless each job works, but for those that are to be skipped.
func (j *jarvis) passesSelfTest(skips ...string) {
	j.t.Helper()
	o := j.run("doctor", "--self-test")
	for _, job := range strings.Fields("window typing clipboard controls key screenshot overlay sound sandbox") {
		want := "ok    " + job
		if slices.Contains(skips, job) {
			want = "skip  " + job
		}
		if !strings.Contains(o.out, want) || o.code != 0 {
			j.t.Fatalf("want %q in %+v", want, o)
		}
	}
	if strings.Contains(o.out, j.home) || strings.Contains(o.out, "Microphone") {
		j.t.Errorf("the report is personal: %s", o.out)
	}
	j.t.Log(o.out)
}

func TestTheSelfTestPassesAndLeavesTheClipboardAndTheHistoryAlone(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, muted)
	j.do(event.OK, "set_clipboard", params("text", "mine"))
	before := j.must("history")
	j.passesSelfTest()
	if held, history := on(t, "xclip", "-selection", "clipboard", "-out"), j.must("history"); held != "mine" || history != before {
		t.Errorf("the clipboard holds %q, and the history %q", held, history)
	}
}
