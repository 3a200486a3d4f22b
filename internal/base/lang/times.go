package lang

import (
	"strings"
	"time"
)

// Length words a length of time, to the second: "1 hour and 30 minutes".
func Length(d time.Duration) Phrase {
	units := []struct {
		seconds int
		name    *Message
	}{
		{24 * 60 * 60, replies.Say("days")},
		{60 * 60, replies.Say("hours")},
		{60, replies.Say("minutes")},
		{1, replies.Say("seconds")},
	}
	left := int(d.Round(time.Second) / time.Second)
	var parts []Phrase
	for _, unit := range units {
		if n := left / unit.seconds; n > 0 {
			parts = append(parts, unit.name.Count(n))
		}
		left %= unit.seconds
	}
	if parts == nil {
		return replies.Say("seconds").Count(0)
	}
	return And(parts...)
}

// Clock words a time of day: "3:04 PM".
func Clock(t time.Time) Phrase {
	return replies.Say("clock").
		Text("hour", t.Format("3")).Text("hour24", t.Format("15")).Text("minute", t.Format("04")).Text("half", t.Format("PM"))
}

// Weekday names a day of the week.
func Weekday(day time.Weekday) Phrase { return replies.Say("weekday." + strings.ToLower(day.String())) }

// Day words a day of the year: "January 2".
func Day(t time.Time) Phrase {
	month := replies.Say("month." + strings.ToLower(t.Month().String()))
	return replies.Say("day").With("month", month).Int("day", t.Day())
}

// Date words a day with its year: "January 2, 2006".
func Date(t time.Time) Phrase { return replies.Say("date").With("day", Day(t)).Int("year", t.Year()) }
