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

// When is what was said of when something is to happen. Any part of it may be missing.
type When struct {
	after, span time.Duration // "in an hour", "for two weeks"
	clocks      []clock
	part        dayPart
	date, until time.Time
	days        Days
	weekly      bool
	notToday    bool
	repeat      Repeat
}

// Schedule is when something rings. Its times are civil.
type Schedule struct {
	At     time.Time
	After  time.Duration // set if At is the end of a wait, which a change of the clock does not move
	Repeat Repeat
	Until  time.Time // the last day; zero for none
}

// merge adds what another phrase says, unless the two disagree.
func (w *When) merge(other When) bool {
	timed := func(w *When) bool { return len(w.clocks) > 0 || w.after > 0 }
	dated := func(w *When) bool { return !w.date.IsZero() || w.days != 0 }
	if (timed(w) && timed(&other)) || (dated(w) && dated(&other)) || (w.part != 0 && other.part != 0) || (other.span > 0 && other.span < 24*time.Hour) {
		return false
	}
	*w = w.With(other)
	return true
}

// With returns w with its gaps filled from another.
func (w When) With(other When) When {
	if len(w.clocks) == 0 {
		w.clocks = other.clocks
	}
	w.after, w.span, w.part = cmp.Or(w.after, other.after), cmp.Or(w.span, other.span), cmp.Or(w.part, other.part)
	w.date, w.until, w.days = cmp.Or(w.date, other.date), cmp.Or(w.until, other.until), cmp.Or(w.days, other.days)
	w.repeat, w.weekly, w.notToday = cmp.Or(w.repeat, other.repeat), w.weekly || other.weekly, w.notToday || other.notToday
	return w
}

// InTheMorning takes an hour that could be of either half of the day as one to wake up at.
func (w When) InTheMorning() When {
	if len(w.clocks) > 0 && w.clocks[0].minutes >= 4*60 {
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
	day := Civil(now).Truncate(24 * time.Hour)
	if !w.date.IsZero() || w.days == 0 || w.days&(w.days-1) != 0 {
		return w.date, !w.date.IsZero()
	}
	for first := true; !w.days.has(day.Weekday()) || (first && w.notToday); first = false {
		day = day.AddDate(0, 0, 1)
	}
	return day, true
}

// Fits reports whether a civil time is of the day and the hour that were named.
func (w When) Fits(at, now time.Time) bool {
	day, dated := w.Day(now)
	minutes := at.Hour()*60 + at.Minute()
	atHour := slices.ContainsFunc(w.clocks, func(c clock) bool {
		c = c.in(w.part)
		return c.minutes%(24*60) == minutes || (!c.exact && c.minutes+12*60 == minutes)
	})
	inPart := w.part == 0 || (w.part == morning) == (at.Hour() < 12)
	return (dated || w.HasClock() || w.part != 0) && (!dated || at.Truncate(24*time.Hour).Equal(day)) && (atHour || (!w.HasClock() && inPart))
}

// Schedules works out when it rings: one schedule for each time of day, and none if no time was said.
func (w When) Schedules(now time.Time) []Schedule {
	now = Civil(now)
	today := now.Truncate(24 * time.Hour)
	recurs := w.weekly || w.repeat != Repeat{}
	if recurs && w.span > 0 {
		w.until, w.span = today.Add(w.span), 0
	}
	clocks, wait := w.clocks, cmp.Or(w.after, w.span, time.Duration(w.repeat.Seconds)*time.Second)
	if w.Vague() {
		clocks = []clock{{int(w.part) * 60, true}}
	}
	if len(clocks) == 0 && wait > 0 {
		return []Schedule{{now.Add(wait), wait, w.repeat, w.until}}
	}
	if w.span >= 24*time.Hour { // "at 8 for two weeks"
		w.repeat, w.until, w.weekly = Repeat{Days: everyDay}, today.Add(w.span), w.days != 0
	} else if w.after >= 24*time.Hour {
		w.date = today.Add(w.after).Truncate(24 * time.Hour)
	}
	var schedules []Schedule
	for _, c := range clocks {
		schedules = append(schedules, w.schedule(c.in(w.part), now))
	}
	return schedules
}

func (w When) schedule(c clock, now time.Time) Schedule {
	today := now.Truncate(24 * time.Hour)
	days, halves := cmp.Or(w.days, w.repeat.Days), []clock{c}
	if !c.exact && (days != 0 || w.date.After(today)) { // on another day it is the likelier hour, and today the next one
		halves = []clock{c.in(map[bool]dayPart{true: morning, false: evening}[c.minutes >= 6*60])}
	} else if !c.exact {
		halves = append(halves, c.in(evening))
	}
	s := Schedule{Repeat: w.repeat, Until: w.until}
search:
	for day := cmp.Or(w.date, today); ; day = day.AddDate(0, 0, 1) {
		for _, half := range halves {
			s.At = half.on(day)
			rightDay := !w.date.IsZero() || days == 0 || (days.has(day.Weekday()) && (!w.notToday || day.After(today)))
			if rightDay && s.At.After(now) {
				break search
			}
		}
		if !w.date.IsZero() && w.repeat == (Repeat{}) {
			break // it has passed, which the caller reports
		}
	}
	if w.weekly || (w.days != 0 && w.repeat.Days != 0) {
		s.Repeat = Repeat{Days: cmp.Or(w.days, 1<<s.At.Weekday())}
	} else if s.Repeat.Months > 0 {
		s.Repeat.Day = s.At.Day()
	}
	return s
}
