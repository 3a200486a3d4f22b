package spoken

import (
	"cmp"
	"slices"
	"time"
)

// lookAhead bounds the search for a day. It reaches a 29th of February.
const lookAhead = 8 * 366 * oneDay

// settled works out what the pieces mean together.
func (w When) settled(today time.Time) When {
	if w.after.Abs() >= oneDay && w.after%oneDay == 0 {
		day := cmp.Or(w.start, w.date, today).Add(w.after)
		w.start, w.date, w.after = time.Time{}, day, 0
		if w.days != 0 { // "in two weeks, on Monday"
			w.first, w.last = everyWeek.around(day, 0)
			w.date = time.Time{}
		}
	}
	if w.repeat.Unit == Yearly && !w.first.IsZero() {
		w.repeat.Month, w.first, w.last = w.first.Month(), time.Time{}, time.Time{}
	}
	if w.inAMonth && (w.nth != 0 || w.dayOfMonth != 0) {
		w.repeat = cmp.Or(w.repeat, monthly)
	}
	if !w.recurs() && w.deadline && w.start.IsZero() && w.date.IsZero() {
		w.date, w.until = w.until, time.Time{}
	}
	if w.span >= oneDay {
		w.until, w.span = cmp.Or(w.start, w.date, today).Add(w.span-oneDay), 0
		w.counted = true
	}
	if !w.until.IsZero() {
		w.start, w.date = cmp.Or(w.start, w.date), time.Time{}
	}
	if !w.start.IsZero() && w.until.IsZero() && !w.recurs() && !w.dated() {
		w.date, w.start = w.start, time.Time{}
	}
	return w
}

// allows reports whether a day is of the kind that was named.
func (w When) allows(day time.Time) bool {
	_, monthEnd := monthly.around(day, 0)
	nth := (day.Day()-1)/7 + 1
	isLast := day.Day()+7 > monthEnd.Day()
	standsIn := day.Equal(monthEnd) && w.dayOfMonth > day.Day() && (w.recurs() || w.dayOfMonth == longestMonth && !w.first.IsZero())
	return (w.days == 0 || w.days.Has(day.Weekday())) && !w.without.Has(day.Weekday()) &&
		(w.repeat.Month == 0 || w.repeat.Month == day.Month()) &&
		(w.nth == 0 || w.nth == nth || (w.nth < 0 && isLast)) &&
		(w.dayOfMonth == 0 || w.dayOfMonth == day.Day() || standsIn) &&
		!slices.ContainsFunc(w.skipped, day.Equal)
}

// bounds gives the first and the last day on which it may fall.
func (w When) bounds(today time.Time) (first, last time.Time) {
	if !w.date.IsZero() && !w.recurs() {
		return w.date, w.date
	}
	first = cmp.Or(w.date, w.first, w.start, today)
	if first.Before(today) && w.last.After(today.Add(-oneDay)) { // what is left of "this week"
		first = today
	}
	if w.start.After(first) {
		first = w.start
	}
	if w.notToday && first.Equal(today) && w.first.IsZero() {
		first = first.AddDate(0, 0, 1)
	}
	return first, cmp.Or(w.last, w.until, first.Add(lookAhead))
}

// Dates lists the days that were named, from the first. Of those that come again it gives one round. It is nil if none was named.
func (w When) Dates(now time.Time) (days []time.Time) {
	today := dayOf(Civil(now))
	w = w.settled(today)
	if w.after != 0 {
		return []time.Time{dayOf(Civil(now).Add(w.after))}
	}
	if w.impossible || (!w.dated() && w.until.IsZero()) {
		return nil
	}
	first, last := w.bounds(today)
	isOpen := w.last.IsZero() && w.until.IsZero()
	for day := first; !day.After(last) && day.Sub(first) <= lookAhead; day = day.AddDate(0, 0, 1) {
		if w.allows(day) {
			days = append(days, day)
		}
		if isOpen && len(days) == max(1, len(w.days.List())) {
			break
		}
	}
	return days
}

// Day returns the one day that was named, if one was.
func (w When) Day(now time.Time) (time.Time, bool) {
	days := w.Dates(now)
	if len(days) != 1 {
		return time.Time{}, false
	}
	return days[0], true
}

// Impossible reports whether it names a day that there is not: "February 30", or "Monday, May 3" when that is a Friday.
func (w When) Impossible(now time.Time) bool {
	return w.impossible || (w.dated() && w.Dates(now) == nil)
}
