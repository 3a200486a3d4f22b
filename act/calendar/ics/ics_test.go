package ics

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

func starts(c Calendar, from, to string) (all []string) {
	first, _ := time.Parse(time.DateOnly, from)
	last, _ := time.Parse(time.DateOnly, to)
	for _, e := range c.Between(first, last) {
		if e.IsWholeDay {
			all = append(all, e.Start.Format(time.DateOnly))
		} else {
			all = append(all, e.Start.UTC().Format(time.RFC3339))
		}
	}
	return all
}

func TestRealExportsAgreeWithAnotherLibrary(t *testing.T) {
	t.Parallel()
	const folder = "../../../../shared/data/calendars/"
	expected, err := os.ReadFile(folder + "expected.jsonl")
	if err != nil {
		t.Skip("the calendars of ../shared/data are absent")
	}
	for line := range strings.Lines(string(expected)) {
		var want struct {
			File, From, To string
			Starts         []string
		}
		json.Unmarshal([]byte(line), &want)
		data, _ := os.ReadFile(folder + want.File)
		c, err := Read(data, time.UTC)
		got := slices.Sorted(slices.Values(starts(c, want.From, want.To)))
		if err != nil || c.Faults != nil || !slices.Equal(got, slices.Sorted(slices.Values(want.Starts))) {
			t.Errorf("%s gives %v (%v, %v), want %v", want.File, got, err, c.Faults, want.Starts)
		}
	}
}

// file takes events whose lines are parted by bars.
func file(head string, events ...string) string {
	text := "BEGIN:VCALENDAR|" + head + "|"
	for _, event := range events {
		text += "BEGIN:VEVENT|" + event + "|END:VEVENT|"
	}
	return strings.ReplaceAll(text+"END:VCALENDAR|", "|", "\n")
}

const customized = "BEGIN:VTIMEZONE|TZID:Customized Time Zone|" +
	"BEGIN:STANDARD|DTSTART:16010101T020000|TZOFFSETTO:-0500|RRULE:FREQ=YEARLY;BYDAY=1SU;BYMONTH=11|END:STANDARD|" +
	"BEGIN:DAYLIGHT|DTSTART:16010101T020000|TZOFFSETTO:-0400|RRULE:FREQ=YEARLY;BYDAY=2SU;BYMONTH=3|END:DAYLIGHT|END:VTIMEZONE"

func TestRepeatsExceptionsAndZones(t *testing.T) {
	t.Parallel()
	const daily = "UID:a|DTSTART:20270301T090000Z|RRULE:FREQ=DAILY;COUNT=3"
	for name, c := range map[string]struct{ file, want string }{
		"Windows's name": {file("", "DTSTART;TZID=India Standard Time:20270301T090000"), "03-01T03:30"},
		"Mozilla's":      {file("", "DTSTART;TZID=/mozilla.org/20050126_1/Europe/Berlin:20270301T090000"), "03-01T08:00"},
		"a zone of its own": {
			file(customized, `DTSTART;TZID="Customized Time Zone":20270310T090000|RRULE:FREQ=WEEKLY;COUNT=2`), "03-10T14:00 03-17T13:00",
		},
		"the calendar's zone": {file("X-WR-TIMEZONE:Europe/London", "DTSTART:20270324T090000Z|RRULE:FREQ=WEEKLY;COUNT=2"),
			"03-24T09:00 03-31T08:00"},
		"until a day":    {file("", "DTSTART:20270301T090000Z|RRULE:FREQ=DAILY;UNTIL=20270302"), "03-01T09:00 03-02T09:00"},
		"a day left out": {file("", daily+"|EXDATE;VALUE=DATE:20270302"), "03-01T09:00 03-03T09:00"},
		"a period added": {file("", "DTSTART:20270301T090000Z|RDATE;VALUE=PERIOD:20270305T100000Z/PT1H"), "03-01T09:00 03-05T10:00"},
		"one moved": {
			file("", daily, "UID:a|RECURRENCE-ID:20270302T090000Z|DTSTART:20270309T110000Z"), "03-01T09:00 03-03T09:00 03-09T11:00",
		},
		"one cancelled": {file("", daily, "UID:a|RECURRENCE-ID:20270302T090000Z|DTSTART:20270302T090000Z|STATUS:CANCELLED"),
			"03-01T09:00 03-03T09:00"},
		"the rest moved": {
			file("", daily, "UID:a|RECURRENCE-ID;RANGE=THISANDFUTURE:20270302T090000Z|DTSTART:20270302T100000Z"),
			"03-01T09:00 03-02T10:00 03-03T10:00",
		},
		"a later version":   {file("", "UID:a|SEQUENCE:2|DTSTART:20270304T090000Z", daily), "03-04T09:00"},
		"days that go on":   {file("", "DTSTART;VALUE=DATE:20270227|DTEND;VALUE=DATE:20270302", "DTSTART;VALUE=DATE:20270228"), "02-27"},
		"every second":      {file("", "DTSTART:19700101T000000Z|RRULE:FREQ=SECONDLY"), ""},
		"as Notepad has it": {"\ufeff\r\n" + strings.ReplaceAll(file("", "DTSTART:2027030| 1T090000Z  |"), "\n", "\r\n"), "03-01T09:00"},
	} {
		calendar, err := Read([]byte(c.file), time.UTC)
		got := strings.NewReplacer("2027-", "", ":00Z", "").Replace(strings.Join(starts(calendar, "2027-03-01", "2027-04-01"), " "))
		if got != c.want || err != nil || calendar.Faults != nil {
			t.Errorf("%s: got %q (%v, %v)", name, got, err, calendar.Faults)
		}
	}
}

func TestWhatCannotBeReadIsNamed(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"", "<p>Sign in</p>", "BEGIN:VCALENDAR\nBEGIN:VEVENT\nDTSTART:20270301", "BEGIN:VCALENDAR\nX;Y=\"a:b"} {
		if _, err := Read([]byte(text), time.UTC); err == nil {
			t.Errorf("%q was taken", text)
		}
	}
	c, _ := Read([]byte(file("", "SUMMARY:Tea|DTSTART;TZID=Narnia:20270301T090000", "DTSTART:20270302")), time.UTC)
	if len(c.Faults) != 1 || !strings.Contains(c.Faults[0].Error(), `"Tea": the time zone "Narnia"`) || len(c.all) != 1 {
		t.Errorf("the faults are %v", c.Faults)
	}
}
