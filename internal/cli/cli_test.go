package cli

import (
	"slices"
	"strings"
	"testing"
	"time"

	"jarvis/brain/eval"
)

func TestALineThatMakesNoSenseEndsWithStatusTwo(t *testing.T) {
	t.Parallel()
	for _, line := range []string{
		"fly", "ask", "ask hello --audio hello.wav", "bench --rounds 0", "history --erase timer", "transcribe --among ? hello.wav",
	} {
		if status := Main(strings.Fields(line)); status != 2 {
			t.Errorf("%q ended with %d", line, status)
		}
	}
}

func TestOutsideTextCannotSteerTheTerminal(t *testing.T) {
	t.Parallel()
	if got := printable("a\x1b[2K\rb\u202e\r\n\tc"); got != "a�[2K�b�\n\tc" {
		t.Errorf("got %q", got)
	}
}

func TestOnlyAYesApproves(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]bool{"y": true, " Y ": true, "yes": true, "haan": true, "": false, "n": false, "why": false} {
		if isYes(line) != want {
			t.Errorf("%q: want %v", line, want)
		}
	}
}

func TestTheScoresAreMeansForEachKindAndForEnglish(t *testing.T) {
	t.Parallel()
	var table strings.Builder
	printScores(&table, []eval.Result{
		{Kind: "single", FirstRight: true, Success: true, Steps: 1, Time: time.Second},
		{Kind: "single", FirstRight: true, Steps: 2, Time: 3 * time.Second},
		{Kind: "hinglish", Steps: 4},
	})
	var rows []string
	for line := range strings.Lines(table.String()) {
		rows = append(rows, strings.Join(strings.Fields(line), " "))
	}
	want := []string{"single 2 100% 50% 1.5 0 0 2.0", "hinglish 1 0% 0% 4.0 0 0 0.0", "all English 2 100% 50% 1.5 0 0 2.0"}
	if !slices.Equal(rows[1:], want) {
		t.Errorf("got %q", rows)
	}
}
