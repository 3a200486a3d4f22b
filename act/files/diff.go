package files

import (
	"strings"

	"jarvis/internal/base/lang"
)

// maxRemovedShown bounds the lines that go. Every line that comes is shown.
const maxRemovedShown = 200

// diff is a change to a text, shown as the lines from the first that differs to the last.
type diff struct {
	before lang.Phrase
	after  string
}

// In implements lang.Phrase.
func (d diff) In(l *lang.Language) string {
	removed := strings.Split(plainLines(d.before.In(l)), "\n")
	added := strings.Split(plainLines(d.after), "\n")
	line := 1
	for len(removed) > 0 && len(added) > 0 && removed[0] == added[0] {
		removed, added = removed[1:], added[1:]
		line++
	}
	for len(removed) > 0 && len(added) > 0 && removed[len(removed)-1] == added[len(added)-1] {
		removed, added = removed[:len(removed)-1], added[:len(added)-1]
	}
	if hidden := len(removed) - maxRemovedShown; hidden > 0 {
		removed = append(removed[:maxRemovedShown], replies.Say("diff.more_lines").Int("lines", hidden).In(l))
	}

	var out strings.Builder
	out.WriteString("@@ " + replies.Say("diff.line").Int("line", line).In(l))
	for _, text := range removed {
		out.WriteString("\n-" + text)
	}
	for _, text := range added {
		out.WriteString("\n+" + text)
	}
	return out.String()
}
