package files

import (
	"bytes"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"jarvis/internal/base/lang"
)

const (
	// maxRemovedShown bounds the lines that go. Every line that comes is shown.
	maxRemovedShown = 500
	// linesAround is how many unchanged lines are shown on each side of a change.
	linesAround = 2
)

// diff shows a change to a text: first what no line would show, and then each stretch of lines that differ.
func diff(before, after string) lang.Phrase {
	var parts []lang.Phrase
	if from, to := lineEnds(before), lineEnds(after); from != to && from != "" && to != "" {
		parts = append(parts, replies.Say("diff.line_ends").Text("from", from).Text("to", to))
	}
	before, after = plainLines(before), plainLines(after)
	switch had, has := strings.HasSuffix(before, "\n"), strings.HasSuffix(after, "\n"); {
	case before == "" || after == "":
	case had && !has:
		parts = append(parts, replies.Say("diff.loses_end"))
	case has && !had:
		parts = append(parts, replies.Say("diff.gains_end"))
	}
	parts = append(parts, changedLines(ended(before), ended(after))...)
	if len(parts) == 0 {
		return replies.Say("diff.same")
	}
	return lang.Join("\n", parts...)
}

// ended gives the last line its end, so that it differs from another only by its text.
func ended(text string) string {
	if text == "" || strings.HasSuffix(text, "\n") {
		return text
	}
	return text + "\n"
}

// lineEnds names the kind that a text has, if it has any.
func lineEnds(text string) string {
	switch all, windows := strings.Count(text, "\n"), strings.Count(text, "\r\n"); {
	case all == 0:
		return ""
	case windows == all:
		return "CRLF"
	case windows == 0:
		return "LF"
	}
	return "CRLF + LF"
}

var marks = map[udiff.OpKind]string{udiff.Delete: "-", udiff.Insert: "+", udiff.Equal: " "}

func changedLines(before, after string) (parts []lang.Phrase) {
	unified, _ := udiff.ToUnifiedDiff("", "", before, udiff.Lines(before, after), linesAround) // the edits are of this very text
	removed := 0
	for _, hunk := range unified.Hunks {
		var lines []string
		for _, line := range hunk.Lines {
			if line.Kind == udiff.Delete {
				removed++
			}
			if line.Kind == udiff.Insert || removed <= maxRemovedShown {
				lines = append(lines, marks[line.Kind]+strings.TrimSuffix(line.Content, "\n"))
			}
		}
		if len(lines) > 0 {
			parts = append(parts, replies.Say("diff.line").Int("line", hunk.FromLine), lang.Text(strings.Join(lines, "\n")))
		}
	}
	if hidden := removed - maxRemovedShown; hidden > 0 { // first, where even a notice shows it
		return append([]lang.Phrase{replies.Say("diff.more_lines").Int("all", removed).Count(hidden)}, parts...)
	}
	return parts
}

// encodingOf names how a text file is saved.
func encodingOf(data []byte) string {
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")), bytes.HasPrefix(data, []byte("\xfe\xff")):
		return "UTF-16"
	case bytes.HasPrefix(data, []byte("\ufeff")):
		return "UTF-8 + BOM"
	}
	return "UTF-8"
}
