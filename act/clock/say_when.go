package clock

import (
	"time"

	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
	"jarvis/internal/base/store"
)

const wholeDay = 24 * time.Hour

func dayName(day, now time.Time) lang.Phrase {
	ahead := day.Sub(spoken.Civil(now).Truncate(wholeDay))
	on := replies.Say("day.on")
	switch {
	case ahead < 0 && ahead >= -wholeDay:
		return replies.Say("day.yesterday")
	case ahead >= 0 && ahead < wholeDay:
		return replies.Say("day.today")
	case ahead >= 0 && ahead < 2*wholeDay:
		return replies.Say("day.tomorrow")
	case ahead >= 0 && ahead < 7*wholeDay:
		return on.With("day", lang.Weekday(day.Weekday()))
	case day.Year() == now.Year():
		return on.With("day", lang.Day(day))
	}
	return on.With("day", lang.Date(day))
}

// moment words a civil time: "7:00 AM tomorrow".
func moment(at, now time.Time) lang.Phrase {
	return replies.Say("when.once").With("time", lang.Clock(at)).With("day", dayName(at, now))
}

// schedule says when an alarm or a reminder rings.
func schedule(timer store.Timer, now time.Time) lang.Phrase {
	due := civilDue(timer, now)
	when := moment(due, now)
	switch {
	case isPlain(timer, now):
		when = replies.Say("when.weekly").With("time", lang.Clock(due)).With("repeat", recurrence(timer.Repeat))
	case repeats(timer):
		when = replies.Say("when.then").With("first", when).With("repeat", recurrence(timer.Repeat))
	}
	if until := timer.Repeat.Until; timer.Repeat.EndsWithADay() {
		when = replies.Say("when.until").With("when", when).With("day", lang.Day(until))
	} else if !until.IsZero() {
		when = replies.Say("when.until").With("when", when).With("day", moment(until, now))
	}
	var skipped []lang.Phrase
	for _, day := range timer.Skipped {
		if !day.Before(spoken.Civil(now).Truncate(wholeDay)) {
			skipped = append(skipped, dayName(day, now))
		}
	}
	if len(skipped) == 0 {
		return when
	}
	return replies.Say("when.except").With("when", when).With("days", lang.And(skipped...))
}

// isPlain reports whether a timer rings on its days of every week, from this one on.
func isPlain(timer store.Timer, now time.Time) bool {
	r := timer.Repeat
	if r.Every != 1 || (r.Unit != spoken.Daily && r.Unit != spoken.Weekly) {
		return false
	}
	due := civilDue(timer, now)
	return timer.Skipped != nil || !r.Next(due.AddDate(0, 0, -7), spoken.Civil(now)).Before(due)
}

func recurrence(r spoken.Repeat) lang.Phrase {
	days := weekdayNames(r.Days)
	switch {
	case r.Unit == spoken.Weekly && r.Every == 1 && len(r.Days.List()) == 6:
		return replies.Say("every.but").With("day", weekdayNames(spoken.EveryDay&^r.Days))
	case r.Unit == spoken.Weekly && r.Every == 1:
		return replies.Say("every.days").With("days", days)
	case r.Nth != 0:
		nth := replies.Say("nth." + map[int]string{1: "first", 2: "second", 3: "third", 4: "fourth", 5: "fifth", -1: "last"}[r.Nth])
		return replies.Say("every.nth").With("every", interval(r)).With("nth", nth).With("day", days)
	}
	every := interval(r)
	if r.Days != 0 {
		every = replies.Say("every.on").With("every", every).With("days", days)
	}
	if r.ToHour > 0 {
		from, to := r.Hours()
		every = replies.Say("every.between").With("every", every).With("from", lang.Clock(from)).With("to", lang.Clock(to))
	}
	return every
}

func interval(r spoken.Repeat) lang.Phrase {
	length := time.Duration(r.Every) * time.Second
	switch {
	case r.Unit != spoken.Seconds:
		units := map[spoken.Unit]string{spoken.Daily: "day", spoken.Weekly: "week", spoken.Monthly: "month", spoken.Yearly: "year"}
		return replies.Say("every." + units[r.Unit]).Count(r.Every)
	case length == time.Minute:
		return replies.Say("every.minute")
	case length == time.Hour:
		return replies.Say("every.hour")
	}
	return replies.Say("every.length").With("length", lang.Length(length))
}

// weekdayNames goes from Monday.
func weekdayNames(days spoken.Days) lang.Phrase {
	if days == spoken.WorkDays {
		return replies.Say("every.weekday")
	}
	var names []lang.Phrase
	for _, day := range days.List() {
		names = append(names, lang.Weekday(day))
	}
	return lang.And(names...)
}

// datesName names a day, or the first and the last of several.
func datesName(days []time.Time, now time.Time) lang.Phrase {
	if len(days) == 1 {
		return dayName(days[0], now)
	}
	return replies.Say("day.between").With("first", lang.Day(days[0])).With("last", lang.Day(days[len(days)-1]))
}
