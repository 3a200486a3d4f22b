package spoken

import (
	"fmt"
	"strings"
	"time"
)

// Days is a set of weekdays, a bit for each, from Sunday.
type Days uint8

const everyDay, workDays Days = 0b1111111, 0b0111110

func (d Days) has(day time.Weekday) bool { return d&(1<<day) != 0 }

// Repeat says how something recurs: on weekdays, every so many months, or at an interval. It is zero for once.
type Repeat struct {
	Days    Days `json:"days,omitempty"`
	Months  int  `json:"months,omitempty"`
	Day     int  `json:"day,omitempty"` // of the month; a shorter month has it on its last
	Seconds int  `json:"seconds,omitempty"`
}

// Next returns the first time after now in the series that holds last.
func (r Repeat) Next(last, now time.Time) time.Time {
	if step := time.Duration(r.Seconds) * time.Second; step > 0 {
		return last.Add((max(0, now.Sub(last))/step + 1) * step)
	}
	for n := 1; ; n++ {
		next := last.AddDate(0, 0, n)
		if r.Months > 0 {
			first := last.AddDate(0, n*r.Months, 1-last.Day())
			next = first.AddDate(0, 0, min(r.Day, first.AddDate(0, 1, -1).Day())-1)
		}
		if next.After(now) && (r.Days == 0 || r.Days.has(next.Weekday())) {
			return next
		}
	}
}

// String gives it in words that FindWhen reads back.
func (r Repeat) String() string {
	var names []string
	for day := range time.Weekday(7) {
		if day = (day + 1) % 7; r.Days.has(day) {
			names = append(names, day.String())
		}
	}
	switch {
	case r.Seconds > 0:
		length := Length(time.Duration(r.Seconds) * time.Second)
		if !strings.Contains(length, " and ") {
			length = strings.TrimPrefix(length, "1 ")
		}
		return "every " + length
	case r.Months == 12:
		return "every year"
	case r.Months > 0:
		return "every month"
	case r.Days == everyDay:
		return "every day"
	case r.Days == workDays:
		return "every weekday"
	case r.Days != 0:
		return "every " + strings.Join(names, " and ")
	}
	return ""
}

// Length is a length of time in words.
func Length(d time.Duration) string {
	d = d.Round(time.Second)
	var parts []string
	for _, unit := range []struct {
		name string
		size time.Duration
	}{{"day", 24 * time.Hour}, {"hour", time.Hour}, {"minute", time.Minute}, {"second", time.Second}} {
		if n := d / unit.size; n > 0 {
			parts, d = append(parts, fmt.Sprint(int(n), " ", unit.name, "s"[:min(1, n-1)])), d%unit.size
		}
	}
	if last := len(parts) - 1; last > 0 {
		return strings.Join(parts[:last], ", ") + " and " + parts[last]
	}
	return strings.Join(parts, "")
}
