package clock

import (
	"slices"
	"time"

	"jarvis/internal/base/spoken"
	"jarvis/internal/base/store"
)

// scheduleOf gives a timer's times as the wall clock will show them.
func scheduleOf(timer store.Timer, now time.Time) spoken.Schedule {
	return spoken.Schedule{At: civilDue(timer, now), Repeat: timer.Repeat, Skipped: timer.Skipped}
}

// roundAfter moves a timer on to its first time that is so long after the one that is due, if it has one.
func roundAfter(timer store.Timer, wait time.Duration, now time.Time) (next store.Timer, goesOn bool) {
	s := scheduleOf(timer, now)
	at := s.Next(s.At.Add(wait))
	if at.IsZero() {
		return timer, false
	}
	timer.Due = timer.Due.Add(at.Sub(s.At))
	return timer, true
}

// nextRound moves a repeating timer on to its first time after now, if it has one.
func nextRound(timer store.Timer, now time.Time) (next store.Timer, goesOn bool) {
	timer.Skipped = slices.DeleteFunc(slices.Clone(timer.Skipped), spoken.Civil(now).Truncate(wholeDay).After)
	return roundAfter(timer, max(0, -left(timer, now)), now)
}

// firstRound moves a repeating timer past the days that it leaves out.
func firstRound(timer store.Timer, now time.Time) (first store.Timer, goesOn bool) {
	return roundAfter(timer, -time.Second, now)
}

func ringsOn(timer store.Timer, day, now time.Time) bool {
	return scheduleOf(timer, now).Next(day.Add(-time.Nanosecond)).Truncate(wholeDay).Equal(day)
}
