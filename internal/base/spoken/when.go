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

func endOf(day time.Time) time.Time { return day.Add(oneDay - time.Second) }

const longestMonth = 31

// When is what was said of when something is to happen. Any part of it may be missing.
type When struct {
	after, span, early time.Duration // "in an hour", "for two weeks", "ten minutes before"

	clocks     []clock
	guessed    bool // they stand for parts of the day
	part       dayPart
	hours      [2]clock // "from 9 to 5"
	untilClock []clock  // at most one

	date        time.Time
	first, last time.Time // "next week"
	days        Days
	notToday    bool // "next Friday"
	dayOfMonth  int
	nth         int  // "the first Monday"; -1 for the last
	inAMonth    bool // "of the month"
	impossible  bool // "February 30"

	repeat       Repeat // only its unit and its count
	weekly       bool
	habit        bool // it repeats, whether or not it was said how
	times        int  // "twice a day"
	start, until time.Time
	deadline     bool // with no repeat, until is the day itself: "kal tak"
	counted      bool // until comes from a number of days
	without      Days
	skipped      []time.Time
}

func (w When) timed() bool { return w.HasClock() || w.after != 0 }

func (w When) dated() bool {
	return !w.date.IsZero() || w.days != 0 || w.dayOfMonth != 0 || !w.first.IsZero()
}

func (w When) recurs() bool { return w.weekly || w.habit || w.repeat.Unit != 0 || w.without != 0 }

// disagrees reports whether another phrase says again what w says, or gives a length too short to end a repeat.
func (w When) disagrees(other When) bool {
	namesADay := func(w When) bool { return !w.date.IsZero() || w.days != 0 }
	return (w.HasClock() && other.HasClock()) || (w.Waits() && other.timed()) || (w.timed() && other.Waits()) ||
		(namesADay(w) && namesADay(other)) || (!w.first.IsZero() && !other.first.IsZero()) ||
		(w.part != 0 && other.part != 0 && w.part != other.part) ||
		(w.timed() && other.span > 0 && other.span < oneDay && w.repeat.Unit != Seconds)
}

// With returns w with its gaps filled from another.
func (w When) With(other When) When {
	if !w.HasClock() {
		w.clocks, w.guessed = other.clocks, other.guessed
	}
	if w.first.IsZero() {
		w.first, w.last = other.first, other.last
	}
	w.after, w.span, w.early = cmp.Or(w.after, other.after), cmp.Or(w.span, other.span), cmp.Or(w.early, other.early)
	w.part, w.hours = cmp.Or(w.part, other.part), cmp.Or(w.hours, other.hours)
	w.untilClock = slices.Concat(w.untilClock, other.untilClock)
	w.date, w.days = cmp.Or(w.date, other.date), cmp.Or(w.days, other.days)
	w.dayOfMonth, w.nth = cmp.Or(w.dayOfMonth, other.dayOfMonth), cmp.Or(w.nth, other.nth)
	w.notToday, w.inAMonth = w.notToday || other.notToday, w.inAMonth || other.inAMonth
	w.impossible = w.impossible || other.impossible
	if other.repeat.Unit != 0 {
		w.repeat = finer(w.repeat, other.repeat)
	}
	w.weekly, w.habit, w.times = w.weekly || other.weekly, w.habit || other.habit, cmp.Or(w.times, other.times)
	w.start, w.until, w.deadline = cmp.Or(w.start, other.start), cmp.Or(w.until, other.until), w.deadline || other.deadline
	w.without, w.skipped = w.without|other.without, slices.Concat(w.skipped, other.skipped)
	return w
}

// Answered returns w with the answer to a question about it, which stands in place of the times that were not clear.
func (w When) Answered(answer When) When {
	if answer.timed() {
		w.clocks, w.guessed, w.hours, w.early, w.times = nil, false, [2]clock{}, 0, 0
	}
	if !answer.date.IsZero() || (answer.dated() && w.impossible) {
		w.date, w.days, w.dayOfMonth = time.Time{}, 0, 0
	}
	w.impossible = w.impossible && !answer.dated()
	return answer.With(w)
}

// From gives a repeat its first day and its time of day.
func (w When) From(first time.Time) When {
	w.start, w.clocks = dayOf(first), []clock{exactly(first.Hour()*60 + first.Minute())}
	return w
}

// InTheMorning takes an hour that could be of either half of the day as one to wake up at.
func (w When) InTheMorning() When {
	if w.HasClock() && w.clocks[0].minutes >= 4*60 {
		w.part = cmp.Or(w.part, morning)
	}
	return w
}

// InPlaceOf fills what was not said from the schedule that is being moved: "to 6:30" keeps its day, and "to Friday" its hour.
func (w When) InPlaceOf(old Schedule, now time.Time) When {
	minutes := old.At.Hour()*60 + old.At.Minute()
	if w.Waits() || w.repeat.Unit == Seconds {
		return w
	}
	if !w.HasClock() && w.part == 0 {
		w.clocks = []clock{exactly(minutes)}
	}
	w.clocks = slices.Clone(w.clocks)
	for i, c := range w.clocks {
		w.clocks[i] = c.in(w.part).near(minutes)
	}
	r := old.Repeat
	switch {
	case w.recurs():
	case r.Unit != 0:
		w.repeat, w.skipped = Repeat{Unit: r.Unit, Every: r.Every, Month: r.Month}, old.Skipped
		w.days, w.nth, w.dayOfMonth = cmp.Or(w.days, r.Days), r.Nth, r.Day
		if !r.Until.IsZero() {
			w.until = dayOf(r.Until)
		}
		if r.Every > 1 || old.At.Sub(Civil(now)) > 7*oneDay { // it keeps its beat
			w.start = dayOf(old.At)
		}
	case !w.Dated() && dayOf(old.At).After(Civil(now)):
		w.date = dayOf(old.At)
	}
	return w
}

// HasClock reports whether a time of day was named.
func (w When) HasClock() bool { return len(w.clocks) > 0 }

// Vague reports whether only a part of the day was named for the time.
func (w When) Vague() bool { return w.guessed || (w.part != 0 && !w.HasClock()) }

// Dated reports whether it says anything of the day.
func (w When) Dated() bool { return w.dated() || w.recurs() || w.after.Abs() >= oneDay }

// Recurs reports whether it speaks of a repeat.
func (w When) Recurs() bool { return w.recurs() }

// EveryWeek returns the weekdays that were named as coming again: "Mondays", "every weekday".
func (w When) EveryWeek() Days {
	if !w.recurs() || !w.first.IsZero() || (w.days == 0 && w.repeat != daily) {
		return 0
	}
	return cmp.Or(w.days, EveryDay) &^ w.without
}

// Weekday reports whether its day was named as one of the week, and so may be the one after next.
func (w When) Weekday() bool { return w.date.IsZero() && w.first.IsZero() && w.days.single() }

// Fits reports whether a civil time is of the days and the hour that were named.
func (w When) Fits(at, now time.Time) bool {
	if days := w.Dates(now); days != nil {
		return slices.ContainsFunc(days, dayOf(at).Equal) && w.FitsHour(at)
	}
	_, _, timed := w.Hours()
	return timed && w.FitsHour(at)
}

// FitsHour reports whether a civil time is of the hour that was named, if one was.
func (w When) FitsHour(at time.Time) bool {
	minutes := at.Hour()*60 + at.Minute()
	switch {
	case w.HasClock():
		return slices.ContainsFunc(w.clocks, func(c clock) bool { return c.in(w.part).shows(minutes) })
	case w.hours[1].exact:
		return w.hours[0].minutes <= minutes && minutes <= w.hours[1].minutes
	case w.part != 0:
		return (w.part == morning) == (at.Hour() < 12)
	}
	return true
}

// Hours returns the first and the last hour of the time of day that was named, if one was. A night ends with its day.
func (w When) Hours() (first, last int, named bool) {
	switch {
	case w.hours[1].exact:
		return w.hours[0].minutes / 60, min(23, w.hours[1].minutes/60), true
	case w.HasClock():
		first, last := w.clocks[0].in(w.part).near(12*60+30), w.clocks[len(w.clocks)-1].in(w.part).near(12*60+30)
		return min(23, first.minutes/60), min(23, max(first.minutes, last.minutes)/60), true
	}
	hours := map[dayPart][2]int{morning: {6, 11}, afternoon: {12, 17}, evening: {17, 21}, night: {19, 23}}[w.part]
	return hours[0], hours[1], w.part != 0
}

// Waits reports whether it names a wait of under a day.
func (w When) Waits() bool { return w.after != 0 && w.after.Abs() < oneDay }
