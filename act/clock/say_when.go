package clock

import (
	"time"

	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
	"jarvis/internal/base/store"
)

const (
	wholeDay = 24 * time.Hour

	// spoken.Days has a bit for each weekday, from Sunday.
	allDays, mondayToFriday spoken.Days = 0b1111111, 0b0111110
)

func dayName(day, now time.Time) lang.Phrase {
	ahead := day.Sub(spoken.Civil(now).Truncate(wholeDay))
	on := replies.Say("day.on")
	switch {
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
	case timer.Repeat.Days != 0:
		when = replies.Say("when.weekly").With("time", lang.Clock(due)).With("repeat", recurrence(timer.Repeat))
	case repeats(timer):
		when = replies.Say("when.then").With("first", when).With("repeat", recurrence(timer.Repeat))
	}
	if !timer.Until.IsZero() {
		when = replies.Say("when.until").With("when", when).With("day", lang.Day(timer.Until))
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

func recurrence(r spoken.Repeat) lang.Phrase {
	switch {
	case r.Seconds > 0:
		return interval(time.Duration(r.Seconds) * time.Second)
	case r.Months == 12:
		return replies.Say("every.year")
	case r.Months > 0:
		return replies.Say("every.month")
	case r.Days == allDays:
		return replies.Say("every.day")
	case r.Days == mondayToFriday:
		return replies.Say("every.weekday")
	}
	return replies.Say("every.days").With("days", weekdayNames(r.Days))
}

func interval(length time.Duration) lang.Phrase {
	switch length {
	case time.Minute:
		return replies.Say("every.minute")
	case time.Hour:
		return replies.Say("every.hour")
	case wholeDay:
		return replies.Say("every.day")
	}
	return replies.Say("every.length").With("length", lang.Length(length))
}

// weekdayNames goes from Monday, with "and" between each two.
func weekdayNames(days spoken.Days) lang.Phrase {
	var names lang.Phrase
	for i := range time.Weekday(7) {
		day := (time.Monday + i) % 7
		switch {
		case days&(1<<day) == 0:
		case names == nil:
			names = lang.Weekday(day)
		default:
			names = lang.And(names, lang.Weekday(day))
		}
	}
	return names
}
