package agent

import (
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strings"
)

// A list of more than mostItems is long, and only its first few are said.
const mostItems, itemsSaid = 6, 3

var (
	fence    = regexp.MustCompile("^\\s*(```+|~~~+)[^`]*$")
	listItem = regexp.MustCompile(`^\s*([-*•+]|\d+[.)])\s`)
	// undecided is the start of a line that may yet turn out to be no prose.
	undecided = regexp.MustCompile("^\\s*([`~|{<\\[]|\\S*$)")
)

// spokenForm is an answer without its code, tables and long lists. In place of the first of each it has what note gives.
// While the answer is not whole, the form only grows at its end.
func spokenForm(answer string, whole bool, note func(kind string) string) string {
	lines := strings.SplitAfter(answer, "\n")
	if last := len(lines) - 1; !whole && undecided.MatchString(lines[last]) {
		lines = lines[:last]
	}
	f := form{note: note, noted: map[string]bool{}}
	for len(lines) > 0 {
		n := f.take(lines, whole)
		if n == 0 {
			break
		}
		lines = lines[n:]
	}
	return f.text.String()
}

type form struct {
	text  strings.Builder
	note  func(kind string) string
	noted map[string]bool
}

func (f *form) leaveOut(kind string) {
	if !f.noted[kind] {
		f.text.WriteString(f.note(kind) + "\n")
	}
	f.noted[kind] = true
}

// take deals with the block that the lines begin with, and counts its lines. It gives 0 if more must come first.
func (f *form) take(lines []string, whole bool) int {
	line := strings.TrimSpace(lines[0])
	switch {
	case fence.MatchString(lines[0]):
		mark := fence.FindStringSubmatch(lines[0])[1]
		f.leaveOut("code")
		return min(len(lines), 2+count(lines[1:], func(l string) bool { return strings.TrimSpace(l) != mark }))
	case strings.HasPrefix(line, "|"):
		f.leaveOut("table")
		return 1
	case strings.HasPrefix(line, "{") || strings.HasPrefix(line, "["):
		return f.takeJSON(lines, whole)
	case listItem.MatchString(lines[0]):
		return f.takeList(lines, whole)
	}
	f.text.WriteString(lines[0])
	return 1
}

func count(lines []string, holds func(string) bool) (n int) {
	for n < len(lines) && holds(lines[n]) {
		n++
	}
	return n
}

func (f *form) takeJSON(lines []string, whole bool) int {
	var value json.RawMessage
	switch err := json.NewDecoder(strings.NewReader(strings.Join(lines, ""))).Decode(&value); {
	case err == nil && strings.HasSuffix(strings.TrimSpace(strings.Join(lines[:1+strings.Count(string(value), "\n")], "")), string(value)):
		f.leaveOut("code")
		return 1 + strings.Count(string(value), "\n")
	case !whole && errors.Is(err, io.ErrUnexpectedEOF):
		return 0
	}
	f.text.WriteString(lines[0])
	return 1
}

func (f *form) takeList(lines []string, whole bool) int {
	n := count(lines, func(l string) bool {
		return listItem.MatchString(l) || strings.TrimSpace(l) == "" || (strings.HasPrefix(l, " ") && !fence.MatchString(l))
	})
	items, said := 0, 0
	for i, line := range lines[:n] {
		if listItem.MatchString(line) {
			items++
		}
		if items <= itemsSaid {
			said = i + 1
		}
	}
	f.text.WriteString(strings.Join(lines[:said], ""))
	switch {
	case items > mostItems:
		f.leaveOut("list")
	case n == len(lines) && !whole:
		return 0
	default:
		f.text.WriteString(strings.Join(lines[said:n], ""))
	}
	return n
}
