package files

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"jarvis/internal/base/lang"
)

func numbered(count int) (lines []string) {
	for i := range count {
		lines = append(lines, fmt.Sprint("line ", i+1, "\n"))
	}
	return lines
}

func marked(shown, mark string) (lines []string) {
	for line := range strings.SplitSeq(shown, "\n") {
		if text, is := strings.CutPrefix(line, mark); is {
			lines = append(lines, text+"\n")
		}
	}
	return lines
}

func TestADiffShowsJustTheLinesThatChange(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(18, 18))
	for range 30 {
		before := numbered(10 + random.IntN(900))
		var after, removed, added []string
		for _, line := range before {
			switch random.IntN(len(before) / 3) {
			case 0:
				removed = append(removed, line)
			case 1:
				removed, added, after = append(removed, line), append(added, "new "+line), append(after, "new "+line)
			default:
				after = append(after, line)
			}
		}
		shown := diff(strings.Join(before, ""), strings.Join(after, "")).In(lang.English)
		if !slices.Equal(marked(shown, "-"), removed) || !slices.Equal(marked(shown, "+"), added) {
			t.Fatalf("removed %q and added %q, and showed:\n%s", removed, added, shown)
		}
	}
}

func TestADiffSaysWhatNoLineShows(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	for _, c := range []struct{ before, after, want string }{
		{before: "a\r\nb\r\n", after: "a\nb\n", want: "The line ends change from CRLF to LF."},
		{before: "a\nb\n", after: "a\r\nc\n", want: "The line ends change from LF to CRLF + LF.\n@@ line 1\n a\n-b\n+c"},
		{before: "a\n", after: "a", want: "The last line loses its line end."},
		{before: "\ufeffa", after: "a", want: "The encoding changes from UTF-8 + BOM to UTF-8.\nNo line changes."},
		{before: "a\n\n", after: "a\n", want: "@@ line 1\n a\n-"},
	} {
		h.Put("a.txt", c.before)
		h.Call("write_file", "path", "a.txt", "content", c.after).IsDeclined().Shows(c.want)
	}
}

func TestADiffCutsOnlyTheLinesThatGoAndCountsThem(t *testing.T) {
	t.Parallel()
	const lines = maxRemovedShown + 30
	shown := diff(strings.Join(numbered(lines), ""), strings.Repeat("new\n", lines)).In(lang.English)
	told := strings.HasPrefix(shown, "530 lines are removed, and the last 30 of them are not shown.\n")
	if !told || len(marked(shown, "-")) != maxRemovedShown || len(marked(shown, "+")) != lines {
		t.Errorf("showed %.200q", shown)
	}
}
