package spoken

import (
	"cmp"
	"slices"
	"time"
)

// Schedule is when something rings. Its times are civil.
type Schedule struct {
	At      time.Time
	After   time.Duration // set if At is the end of a wait, which a change of the clock does not move
	Repeat  Repeat
	Skipped []time.Time // the days on which it does not
}

// Next returns its first time after a civil one, or zero if there is none.
func (s Schedule) Next(after time.Time) time.Time {
	next := s.At
	if !next.After(after) || (s.Repeat.Days != 0 && !s.Repeat.Days.Has(next.Weekday())) {
		next = s.Repeat.Next(s.At, after)
	}
	for !next.IsZero() && slices.ContainsFunc(s.Skipped, dayOf(next).Equal) {
		next = s.Repeat.Next(s.At, endOf(dayOf(next)))
	}
	return next
}

// LacksADay reports whether it names a week or a month, and not which day of it.
func (w When) LacksADay() bool {
	if w.times > 1 && w.weekly {
		return len(w.days.List()) != w.times
	}
	return (!w.first.IsZero() || w.inAMonth) && !w.recurs() && w.days == 0 && w.dayOfMonth == 0 && w.date.IsZero()
}

// Schedules works out when it rings: one schedule for each time of day, and none unless that is clear.
func (w When) Schedules(now time.Time) []Schedule {
	if w.Impossible(now) || w.LacksADay() {
		return nil
	}
	now = Civil(now)
	if wait := cmp.Or(w.after, w.span); wait > 0 && !w.HasClock() && w.part == 0 && !w.recurs() && !w.dated() && w.start.IsZero() {
		return []Schedule{{At: now.Add(wait), After: wait}}
	}
	w = w.settled(dayOf(now))
	if w.repeat.Unit == Seconds {
		return w.interval(now)
	}
	if w.part != 0 && !w.HasClock() {
		w.clocks = []clock{exactly(int(w.part) * 60)}
	}
	isUnclear := w.hours[1].exact || w.untilClock != nil || w.after != 0 || w.span != 0
	if isUnclear || (w.times > 1 && !w.weekly && w.times != len(w.clocks)) {
		return nil
	}
	var schedules []Schedule
	for i := range w.clocks {
		at := w.firstRing(w.clockAt(i), now)
		s := Schedule{At: at.Add(-w.early), Repeat: w.repeatFrom(at, now), Skipped: w.skipped}
		if at.IsZero() || (s.Repeat.Unit != 0 && dayOf(s.At) != dayOf(at)) {
			return nil
		}
		if s.Repeat.Next(s.At, s.At).IsZero() { // its end leaves only one
			s.Repeat = Repeat{}
		}
		schedules = append(schedules, s)
	}
	return schedules
}

// clockAt settles the half of the day of "7 and 7:30 am" by the time after it.
func (w When) clockAt(i int) clock {
	c, last := w.clocks[i].in(w.part), w.clocks[len(w.clocks)-1]
	if last.exact && c.minutes <= last.minutes%halfDayMinutes {
		return c.near(last.minutes/halfDayMinutes*halfDayMinutes + c.minutes)
	}
	return c
}

// interval is the schedule of "every 20 minutes", which may have its days, its hours and its end.
func (w When) interval(now time.Time) []Schedule {
	step := time.Duration(w.repeat.Every) * time.Second
	s := Schedule{At: now.Add(cmp.Or(w.after, step)), After: cmp.Or(w.after, step), Repeat: w.repeat, Skipped: w.skipped}
	s.Repeat.Days, s.Repeat.Until = w.ringDays(), w.end(now)
	first, last, bounded := w.Hours()
	switch {
	case len(w.clocks) > 1 || w.early != 0:
		return nil
	case w.HasClock():
		s.At, s.After = w.firstRing(w.clockAt(0), now), 0
		bounded = w.hours[1].exact
	case bounded || w.dated() || !w.start.IsZero():
		day, _ := w.bounds(dayOf(now))
		if bounded || day.After(now) {
			s.At = exactly(first * 60).on(day)
		}
		s.After = 0
	}
	if bounded {
		if step < time.Hour && w.hours[1].exact {
			last--
		}
		if oneDay%step != 0 || w.hours[0].minutes%60 != 0 || w.hours[1].minutes%60 != 0 || last < max(1, first) {
			return nil
		}
		s.Repeat.FromHour, s.Repeat.ToHour = first, last
	}
	if w.untilClock != nil {
		day := cmp.Or(w.until, dayOf(s.At))
		s.Repeat.Until = w.untilClock[0].after(exactly(int(s.At.Sub(day).Minutes()))).on(day)
	}
	if s.At = s.Next(now); s.At.IsZero() {
		return nil
	}
	return []Schedule{s}
}

// firstRing finds the next time that a clock shows on a day that was asked for. If all have passed, it gives the last.
func (w When) firstRing(c clock, now time.Time) (at time.Time) {
	today := dayOf(now)
	first, last := w.bounds(today)
	for day := first; !day.After(last) && day.Sub(first) <= lookAhead; day = day.AddDate(0, 0, 1) {
		if !w.allows(day) {
			continue
		}
		for _, reading := range w.readings(c, today) {
			if at = reading.on(day); at.Add(-w.early).After(now) {
				return at
			}
		}
	}
	return at
}

// readings lists what a clock may mean, earliest first: on another day the likelier hour, and today whichever comes next.
func (w When) readings(c clock, today time.Time) []clock {
	anotherDay := w.recurs() || (w.dated() && !w.date.Equal(today))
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

// ringDays are the weekdays to which it is kept, or none if it may ring on all.
func (w When) ringDays() Days { return (cmp.Or(w.days, EveryDay) &^ w.without) % EveryDay }

// end is the last moment of a repeat, or zero.
func (w When) end(now time.Time) time.Time {
	switch today := dayOf(now); {
	case w.span > 0:
		return now.Add(w.span).Truncate(time.Minute).Add(time.Minute)
	case !w.until.IsZero():
		return endOf(w.until)
	case !w.last.IsZero():
		return endOf(w.last)
	case w.repeat.Unit == Seconds && !w.date.IsZero():
		return endOf(w.date)
	case w.days != 0 && !w.recurs(): // "Monday and Friday", once each
		first, _ := w.bounds(today)
		return endOf(first.AddDate(0, 0, 6))
	}
	return time.Time{}
}

// repeatFrom completes the repeat with the weekday, or the day of the month, of its first ring.
func (w When) repeatFrom(first, now time.Time) Repeat {
	r := w.repeat
	switch {
	case r.Unit != 0:
	case w.weekly || (w.days != 0 && (w.recurs() || !w.until.IsZero() || !w.days.single())):
		r = everyWeek
	case w.recurs() && w.dayOfMonth != 0:
		r = monthly
	case w.recurs() || !w.until.IsZero() || w.skipped != nil:
		r = daily
	default:
		return r
	}
	r.Days, r.Nth, r.Until = w.ringDays(), w.nth, w.end(now)
	switch {
	case r.Unit >= Monthly && r.Nth == 0 && r.Days.single():
		r.Nth = (first.Day()-1)/7 + 1
	case r.Unit >= Monthly && r.Nth == 0:
		r.Days, r.Day = 0, cmp.Or(w.dayOfMonth, first.Day())
	case r.Unit == Weekly && w.days == 0 && w.without == 0:
		r.Days = only(first.Weekday())
	case r.Every == 1 && r.Unit <= Weekly && r.Days == 0:
		r.Unit = Daily
	case r.Every == 1 && r.Unit == Daily:
		r.Unit = Weekly
	case r.Unit == Weekly && r.Days == 0:
		r.Days = EveryDay
	}
	if r.Unit == Yearly {
		r.Month = first.Month()
	}
	if w.counted && w.start.IsZero() && r.Unit == Daily && dayOf(first).After(now) { // today's time has gone, and is not counted
		r.Until = r.Until.Add(oneDay)
	}
	return r
}
