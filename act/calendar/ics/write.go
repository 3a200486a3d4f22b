package ics

import (
	"crypto/rand"
	"regexp"
	"slices"
	"strings"
	"time"
)

// These change a file's text and no more of it than they must, so whatever other programs have put there stays.

const (
	emptyFile = "BEGIN:VCALENDAR\nVERSION:2.0\nPRODID:-//Jarvis//EN\nEND:VCALENDAR\n"
	dateForm  = "20060102"
	timeForm  = "20060102T150405"
)

var (
	fileEnd = regexp.MustCompile(`(?im)^END:VCALENDAR`)
	block   = regexp.MustCompile(`(?ims)^BEGIN:VEVENT\s*$.*?^END:VEVENT\s*?\n`)
	escape  = strings.NewReplacer(`\`, `\\`, ",", `\,`, ";", `\;`, "\r", "", "\n", `\n`)
)

func folded(line string) (text string) {
	const longest = 70 // bytes
	length := 0
	for _, r := range line {
		if length += len(string(r)); length > longest {
			text, length = text+"\n ", len(string(r))
		}
		text += string(r)
	}
	return text + "\n"
}

// With adds an event, with an RRULE and the days that it skips if it repeats. Then it keeps its hour on any clock.
func With(text string, e Event, repeat string, skipped []time.Time) (string, error) {
	if strings.TrimSpace(text) == "" {
		text = emptyFile
	}
	ends := fileEnd.FindAllStringIndex(text, -1)
	if ends == nil {
		return "", ErrNoCalendar
	}
	stamp := func(t time.Time) string { return ":" + t.UTC().Format(timeForm) + "Z" }
	if e.IsWholeDay {
		stamp = func(t time.Time) string { return ";VALUE=DATE:" + t.Format(dateForm) }
	} else if repeat != "" {
		stamp = func(t time.Time) string { return ":" + t.Format(timeForm) }
	}
	lines := []string{
		"BEGIN:VEVENT", "UID:" + rand.Text() + "@jarvis", "DTSTAMP:" + time.Now().UTC().Format(timeForm) + "Z",
		"DTSTART" + stamp(e.Start), "DTEND" + stamp(e.End), "SUMMARY:" + escape.Replace(e.Title),
	}
	if repeat != "" {
		lines = append(lines, "RRULE:"+until.ReplaceAllString(repeat, map[bool]string{true: "$1", false: "$1$2"}[e.IsWholeDay]))
	}
	for _, day := range skipped {
		lines = append(lines, "EXDATE"+stamp(time.Date(day.Year(), day.Month(), day.Day(), e.Start.Hour(), e.Start.Minute(), 0, 0, time.UTC)))
	}
	var event strings.Builder
	for _, line := range append(lines, "END:VEVENT") {
		event.WriteString(folded(line))
	}
	end := ends[len(ends)-1][0]
	return text[:end] + event.String() + text[end:], nil
}

// until is the end of a repeat, which must be of the same form as its start.
var until = regexp.MustCompile(`(UNTIL=\d{8})(T\d{6})Z`)

// Without takes events out: of those that repeat only that occurrence, unless wholly is set.
func Without(text string, events []Event, wholly bool, own *time.Location) string {
	zones := block.ReplaceAllString(text, "")
	end := fileEnd.FindStringIndex(zones)
	return block.ReplaceAllStringFunc(text, func(written string) string {
		unfolded := strings.ReplaceAll(written, "\n ", "")
		for _, e := range events {
			if end == nil || (e.UID != "" && !strings.Contains(unfolded, e.UID)) {
				continue
			}
			alone, _ := Read([]byte(zones[:end[0]]+written+zones[end[0]:]), own) // one that cannot be read was not listed
			if len(alone.all) == 0 || alone.all[0].uid != e.UID {
				continue
			}
			isIt := slices.ContainsFunc(alone.Between(e.Start, e.Start.Add(time.Second)), func(o Event) bool { return ByStart(o, e) == 0 })
			switch s := alone.all[0]; {
			case (wholly && e.UID != "") || (isIt && !e.Repeats):
				return ""
			case isIt && s.replaces != nil:
				written = withLine(written, "STATUS:CANCELLED")
			case isIt && e.IsWholeDay:
				written = withLine(written, "EXDATE;VALUE=DATE:"+e.Start.Format(dateForm))
			case isIt:
				written = withLine(written, "EXDATE"+likeTheStart(unfolded, s.zone.civil(e.Start), e.Start))
			}
		}
		return written
	})
}

var (
	startLine  = regexp.MustCompile(`(?im)^DTSTART(.*:)\d+T\d+(Z?)`)
	statusLine = regexp.MustCompile(`(?im)^STATUS:.*\n`)
)

func likeTheStart(event string, civil, moment time.Time) string {
	found := startLine.FindStringSubmatch(event)
	if found == nil || found[2] != "" {
		return ":" + moment.UTC().Format(timeForm) + "Z"
	}
	return found[1] + civil.Format(timeForm)
}

// withLine puts a line first in an event, where no alarm of its own can have it.
func withLine(event, line string) string {
	if statusLine.MatchString(line + "\n") {
		event = statusLine.ReplaceAllString(event, "")
	}
	first, rest, _ := strings.Cut(event, "\n")
	return first + "\n" + line + "\n" + rest
}
