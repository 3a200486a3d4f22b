package spoken

import (
	"cmp"
	"slices"
	"time"
)

// Civil is what a wall clock shows at t, as a time in UTC. So it knows no daylight saving, and 7:00 stays 7:00.
func Civil(t time.Time) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), t.Nanosecond(), time.UTC)
}

// dayOf is the midnight that begins a civil time's day.
func dayOf(civil time.Time) time.Time { return civil.Truncate(oneDay) }

// When is what was said of when something is to happen. Any part of it may be missing.
type When struct {
	after, span time.Duration // "in an hour", "for two weeks"
	clocks      []clock
	part        dayPart
	date, until time.Time
	days        Days
	weekly      bool
	notToday    bool // "next Friday"
	repeat      Repeat
}

func (w When) timed() bool  { return w.HasClock() || w.after > 0 }
func (w When) dated() bool  { return !w.date.IsZero() || w.days != 0 }
func (w When) recurs() bool { return w.weekly || w.repeat != Repeat{} }

// disagrees reports whether another phrase says again what w says, or gives a length too short to end a repeat.
func (w When) disagrees(other When) bool {
	return (w.timed() && other.timed()) ||
		(w.dated() && other.dated()) ||
		(w.part != 0 && other.part != 0) ||
		(other.span > 0 && other.span < oneDay)
}

// With returns w with its gaps filled from another.
func (w When) With(other When) When {
	if !w.HasClock() {
		w.clocks = other.clocks
	}
	w.after = cmp.Or(w.after, other.after)
	w.span = cmp.Or(w.span, other.span)
	w.part = cmp.Or(w.part, other.part)
	w.date = cmp.Or(w.date, other.date)
	w.until = cmp.Or(w.until, other.until)
	w.days = cmp.Or(w.days, other.days)
	w.repeat = cmp.Or(w.repeat, other.repeat)
	w.weekly = w.weekly || other.weekly
	w.notToday = w.notToday || other.notToday
	return w
}

// InTheMorning takes an hour that could be of either half of the day as one to wake up at.
func (w When) InTheMorning() When {
	if w.HasClock() && w.clocks[0].minutes >= 4*60 {
		w.part = cmp.Or(w.part, morning)
	}
	return w
}

// HasClock reports whether a time of day was named.
func (w When) HasClock() bool { return len(w.clocks) > 0 }

// Vague reports whether only a part of the day was named for the time.
func (w When) Vague() bool { return w.part != 0 && !w.HasClock() }

// Day returns the one day that was named, if one was.
func (w When) Day(now time.Time) (time.Time, bool) {
	if !w.date.IsZero() || !w.days.single() {
		return w.date, !w.date.IsZero()
	}
	day := dayOf(Civil(now))
	if w.notToday {
		day = day.AddDate(0, 0, 1)
	}
	for !w.days.has(day.Weekday()) {
		day = day.AddDate(0, 0, 1)
	}
	return day, true
}

// EveryWeek returns the weekdays that were named as coming again: "Mondays", "every weekday".
func (w When) EveryWeek() Days {
	if w.recurs() || !w.days.single() {
		return w.ringDays()
	}
	return 0
}

// Weekday reports whether its day was named as one of the week, and so may be the one after next.
func (w When) Weekday() bool { return w.date.IsZero() && w.days.single() }

// Fits reports whether a civil time is of the day and the hour that were named.
func (w When) Fits(at, now time.Time) bool {
	day, dated := w.Day(now)
	if dated {
		return dayOf(at).Equal(day) && w.FitsHour(at)
	}
	return (w.HasClock() || w.part != 0) && w.FitsHour(at)
}

// FitsHour reports whether a civil time is of the hour that was named, if one was.
func (w When) FitsHour(at time.Time) bool {
	switch {
	case w.HasClock():
		minutes := at.Hour()*60 + at.Minute()
		return slices.ContainsFunc(w.clocks, func(c clock) bool { return c.in(w.part).shows(minutes) })
	case w.part != 0:
		return (w.part == morning) == (at.Hour() < 12)
	}
	return true
}
