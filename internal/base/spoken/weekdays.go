package spoken

import (
	"math/bits"
	"time"
)

// Days is a set of weekdays, a bit for each, from Sunday.
type Days uint8

// The sets that have names.
const (
	EveryDay Days = 0b1111111
	WorkDays Days = 0b0111110
	weekend       = EveryDay &^ WorkDays
)

func only(day time.Weekday) Days { return 1 << day }

// Has reports whether a day is in the set.
func (d Days) Has(day time.Weekday) bool { return d&only(day) != 0 }

func (d Days) single() bool { return bits.OnesCount8(uint8(d)) == 1 }

// List gives the days from Monday.
func (d Days) List() (days []time.Weekday) {
	for i := range time.Weekday(7) {
		if day := (time.Monday + i) % 7; d.Has(day) {
			days = append(days, day)
		}
	}
	return days
}

// next is the first of the days from a day on.
func (d Days) next(day time.Time) time.Time {
	for !d.Has(day.Weekday()) {
		day = day.AddDate(0, 0, 1)
	}
	return day
}

// daysNamed returns the days of the week that a word names, if any, and whether it means them each week.
func daysNamed(word string) (days Days, weekly bool) {
	if days, known := weekdays[word]; known {
		return days, false
	}
	days, weekly = repeatedWeekdays[word]
	return days, weekly
}

// readDays reads "Monday", "weekends" or "Monday to Friday", and counts its tokens. A range comes again each week.
func readDays(tokens []Token) (days Days, weekly bool, n int) {
	days, weekly = daysNamed(word(tokens, 0))
	if days == 0 {
		return 0, false, 0
	}
	at := rangeWords.skip(tokens, 1)
	last, _ := daysNamed(word(tokens, at))
	if !days.single() || !last.single() || (at == 1 && tokens[1].Mark != "-") {
		return days, weekly, 1
	}
	for day := days.List()[0]; days&last == 0; day = (day + 1) % 7 {
		days |= only(day)
	}
	return days, true, endTrails.skip(tokens, at+1)
}

// readDayList reads days that "and" or commas join.
func readDayList(tokens []Token) (days Days, n int) {
	for at := 0; ; at = andWords.skip(tokens, n) {
		at += leadWords.Leading(tokens[at:])
		more, _, length := readDays(tokens[at:])
		if length == 0 {
			return days, n
		}
		days, n = days|more, at+length
	}
}
