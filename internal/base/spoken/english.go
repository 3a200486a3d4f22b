package spoken

import (
	"fmt"
	"strings"
	"time"
)

// Values in English words that this package reads back, for a tool's parameter or a saved command. A reply uses package lang.

// String gives it in words that ReadWhen reads back.
func (r Repeat) String() string {
	if r.Unit == 0 {
		return ""
	}
	words := "every " + r.interval()
	var days []string
	for _, day := range r.Days.List() {
		days = append(days, day.String())
	}
	if r.Days == WorkDays {
		days = []string{"weekday"}
	}
	switch {
	case r.Nth != 0:
		words += " on the " + map[int]string{1: "first", 2: "second", 3: "third", 4: "fourth", 5: "fifth", -1: "last"}[r.Nth] + " " + days[0]
	case r.Unit == Weekly && r.Every == 1:
		words = "every " + strings.Join(days, " and ")
	case r.Days != 0:
		words += " on " + strings.Join(days, "s and ") + "s"
	case r.Day != 0:
		words += " on the " + Ordinal(r.Day)
	}
	if r.Month != 0 {
		words += " of " + r.Month.String()
	}
	if r.ToHour > 0 {
		from, to := r.Hours()
		words += from.Format(" from 3 PM") + to.Format(" to 3 PM")
	}
	switch {
	case r.Until.IsZero():
		return words
	case r.EndsWithADay():
		return words + r.Until.Format(" until January 2 2006")
	}
	return words + r.Until.Format(" until January 2 2006 until 3:04 PM")
}

func (r Repeat) interval() string {
	unit := map[Unit]string{Daily: "day", Weekly: "week", Monthly: "month", Yearly: "year"}[r.Unit]
	switch {
	case r.Unit == Seconds && (r.Every == minuteSeconds || r.Every == hourSeconds):
		return strings.TrimPrefix(Length(time.Duration(r.Every)*time.Second), "1 ")
	case r.Unit == Seconds:
		return Length(time.Duration(r.Every) * time.Second)
	case r.Every == 1:
		return unit
	}
	return fmt.Sprintf("%d %ss", r.Every, unit)
}

// Hours gives the times of day between which an interval rings. One of under an hour goes on through its last hour.
func (r Repeat) Hours() (from, to time.Time) {
	last := r.ToHour
	if r.Every < hourSeconds {
		last++
	}
	return exactly(r.FromHour * 60).on(time.Time{}), exactly(last * 60).on(time.Time{})
}

// EndsWithADay reports whether its last day is whole.
func (r Repeat) EndsWithADay() bool { return r.Until.Equal(endOf(dayOf(r.Until))) }

// Ordinal writes "1st", "2nd" or "23rd".
func Ordinal(n int) string {
	if ending, special := map[int]string{1: "st", 2: "nd", 3: "rd"}[n%10]; special && n/10 != 1 {
		return fmt.Sprint(n, ending)
	}
	return fmt.Sprint(n, "th")
}

// RepeatInWords gives the repeat with the days that it leaves out.
func (s Schedule) RepeatInWords() string {
	words := s.Repeat.String()
	for _, day := range s.Skipped {
		words += day.Format(" except January 2 2006")
	}
	return words
}

// Length is a length of time in words that ParseDuration reads back.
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
