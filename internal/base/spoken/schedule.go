package spoken

import (
	"cmp"
	"time"
)

// Schedule is when something rings. Its times are civil.
type Schedule struct {
	At     time.Time
	After  time.Duration // set if At is the end of a wait, which a change of the clock does not move
	Repeat Repeat
	Until  time.Time // the last day; zero for none
}

// Schedules works out when it rings: one schedule for each time of day, and none if no time was said.
func (w When) Schedules(now time.Time) []Schedule {
	now = Civil(now)
	today := dayOf(now)
	if w.recurs() && w.span > 0 { // "every day for two weeks"
		w.until, w.span = today.Add(w.span), 0
	}
	if w.Vague() {
		w.clocks = []clock{exactly(int(w.part) * 60)}
	}
	wait := cmp.Or(w.after, w.span, time.Duration(w.repeat.Seconds)*time.Second)
	if !w.HasClock() && wait > 0 {
		return []Schedule{{At: now.Add(wait), After: wait, Repeat: w.repeat, Until: w.until}}
	}
	switch {
	case w.span >= oneDay: // "at 8 for two weeks"
		w.repeat = Repeat{Days: everyDay}
		w.until = today.Add(w.span)
		w.weekly = w.days != 0
	case w.after >= oneDay: // "in 2 days at 4"
		w.date = dayOf(today.Add(w.after))
	}
	var schedules []Schedule
	for _, c := range w.clocks {
		at := w.firstRing(c.in(w.part), now)
		schedules = append(schedules, Schedule{At: at, Repeat: w.repeatFrom(at), Until: w.until})
	}
	return schedules
}

// firstRing finds the next time that a clock shows on a day that was asked for.
func (w When) firstRing(c clock, now time.Time) time.Time {
	today := dayOf(now)
	readings := w.readings(c, today)
	oneDayOnly := !w.date.IsZero() && w.repeat == Repeat{}
	for day := cmp.Or(w.date, today); ; day = day.AddDate(0, 0, 1) {
		for _, reading := range readings {
			at := reading.on(day)
			if at.After(now) && w.allows(day, today) {
				return at
			}
		}
		if oneDayOnly {
			return readings[len(readings)-1].on(day) // it has passed, which the caller reports
		}
	}
}

// readings lists what a clock may mean, earliest first: on another day the likelier hour, and today whichever comes next.
func (w When) readings(c clock, today time.Time) []clock {
	anotherDay := w.ringDays() != 0 || w.date.After(today)
	switch {
	case c.exact:
		return []clock{c}
	case !anotherDay:
		return []clock{c, c.in(evening)}
	case c.minutes >= 6*60:
		return []clock{c.in(morning)}
	}
	return []clock{c.in(evening)}
}

// ringDays are the weekdays that were asked for, if any.
func (w When) ringDays() Days { return cmp.Or(w.days, w.repeat.Days) }

// allows reports whether it may first ring on a day. A date that was named outranks the weekdays.
func (w When) allows(day, today time.Time) bool {
	if !w.date.IsZero() || w.ringDays() == 0 {
		return true
	}
	return w.ringDays().has(day.Weekday()) && (!w.notToday || day.After(today))
}

// repeatFrom completes the repeat with the weekday, or the day of the month, of its first ring.
func (w When) repeatFrom(first time.Time) Repeat {
	if w.weekly || (w.days != 0 && w.repeat.Days != 0) {
		return Repeat{Days: cmp.Or(w.days, only(first.Weekday()))}
	}
	repeat := w.repeat
	if repeat.Months > 0 {
		repeat.Day = first.Day()
	}
	return repeat
}
