package clock

import (
	"time"

	"jarvis/internal/base/spoken"
	"jarvis/internal/base/store"
)

// moved gives an alarm another time. If only some days of a repeat move, the rest stays, and they become alarms of their own.
func (p changeParams) moved(t target, now time.Time) ([]store.Timer, error) {
	whole := scheduleOf(t.Timer, now)
	if repeats(t.Timer) && t.dates == nil && t.days == 0 && p.movesOneRound(whole, now) {
		t.dates = []time.Time{whole.At.Truncate(wholeDay)}
	}
	var schedules []spoken.Schedule
	for _, part := range t.parts(whole) {
		next, err := p.replacing(part, now)
		if err != nil {
			return nil, err
		}
		schedules = append(schedules, next...)
	}
	if t.Kind == countdown {
		t.Kind, t.Length, t.Paused = alarm, 0, 0
	}
	timers, err := scheduled(t.Timer, schedules, now)
	if rest, goesOn := t.restOf(t.Timer, now); goesOn {
		timers = append([]store.Timer{rest}, timers...)
	}
	return timers, err
}

// movesOneRound reports whether the new time is of one day, which cannot be that of a whole repeat. A weekly one can change its day.
func (p changeParams) movesOneRound(s spoken.Schedule, now time.Time) bool {
	if p.Action != move {
		return !s.At.Add(p.shift()).Truncate(wholeDay).Equal(s.At.Truncate(wholeDay))
	}
	when, _ := spoken.ParseWhen(p.At, now)
	isWeekly := s.Repeat.Unit == spoken.Weekly && len(s.Repeat.Days.List()) == 1
	return (when.Dated() || when.Waits()) && !when.Recurs() && (!when.Weekday() || !isWeekly)
}

func (p changeParams) shift() time.Duration {
	if p.Action == shorten {
		return -p.length()
	}
	return p.length()
}

// replacing gives what is to ring in place of a schedule. What the user has not said stays as it was.
func (p changeParams) replacing(old spoken.Schedule, now time.Time) ([]spoken.Schedule, error) {
	if p.Action != move {
		if old.At.Before(spoken.Civil(now)) { // it is ringing
			old.At = spoken.Civil(now)
		}
		old.At = old.At.Add(p.shift())
		return []spoken.Schedule{old}, nil
	}
	if at, isISO := parseISO(p.At, now); isISO {
		return []spoken.Schedule{{At: at}}, nil
	}
	when, whole := spoken.ParseWhen(p.At, now)
	return schedulesOf(when.InPlaceOf(old, now), whole, p.At, now)
}

// parts gives the schedule of each part of a timer that is meant.
func (t target) parts(whole spoken.Schedule) (parts []spoken.Schedule) {
	for _, day := range t.dates {
		parts = append(parts, spoken.Schedule{At: day.Add(whole.At.Sub(whole.At.Truncate(wholeDay)))})
	}
	if parts != nil {
		return parts
	}
	if t.days != 0 {
		whole.Repeat.Unit, whole.Repeat.Days = spoken.Weekly, t.days
		whole.At = whole.Next(whole.At.Add(-time.Second))
	}
	return []spoken.Schedule{whole}
}
