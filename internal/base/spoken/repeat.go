package spoken

import (
	"fmt"
	"math/bits"
	"strings"
	"time"
)

// Days is a set of weekdays, a bit for each, from Sunday.
type Days uint8

const (
	everyDay Days = 0b1111111
	workDays Days = 0b0111110
)

func only(day time.Weekday) Days { return 1 << day }

func (d Days) has(day time.Weekday) bool { return d&only(day) != 0 }

func (d Days) single() bool { return bits.OnesCount8(uint8(d)) == 1 }

// names lists the days in English, from Monday.
func (d Days) names() (names []string) {
	for i := range time.Weekday(7) {
		day := (time.Monday + i) % 7
		if d.has(day) {
			names = append(names, day.String())
		}
	}
	return names
}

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
		missed := max(0, now.Sub(last)) / step
		return last.Add((missed + 1) * step)
	}
	for n := 1; ; n++ {
		next := r.stepsAfter(last, n)
		if next.After(now) && (r.Days == 0 || r.Days.has(next.Weekday())) {
			return next
		}
	}
}

// stepsAfter moves on by n days, or by n times the months of a monthly repeat.
func (r Repeat) stepsAfter(last time.Time, n int) time.Time {
	if r.Months <= 0 {
		return last.AddDate(0, 0, n)
	}
	firstOfMonth := last.AddDate(0, n*r.Months, 1-last.Day())
	daysInMonth := firstOfMonth.AddDate(0, 1, -1).Day()
	return firstOfMonth.AddDate(0, 0, min(r.Day, daysInMonth)-1)
}

// String gives it in words that FindWhen reads back. They are always English, since tools take them as a parameter.
func (r Repeat) String() string {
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
		return "every " + strings.Join(r.Days.names(), " and ")
	}
	return ""
}

// Length is a length of time in English words that ParseDuration reads back, for a tool's parameter or a stored value.
// A reply uses lang.Length.
func Length(d time.Duration) string {
	units := []struct {
		name string
		size time.Duration
	}{
		{name: "day", size: oneDay},
		{name: "hour", size: time.Hour},
		{name: "minute", size: time.Minute},
		{name: "second", size: time.Second},
	}
	left := d.Round(time.Second)
	var parts []string
	for _, unit := range units {
		switch n := int(left / unit.size); {
		case n == 1:
			parts = append(parts, "1 "+unit.name)
		case n > 1:
			parts = append(parts, fmt.Sprintf("%d %ss", n, unit.name))
		}
		left %= unit.size
	}
	if last := len(parts) - 1; last > 0 {
		return strings.Join(parts[:last], ", ") + " and " + parts[last]
	}
	return strings.Join(parts, "")
}
