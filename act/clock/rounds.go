package clock

import (
	"slices"
	"time"

	"jarvis/internal/base/spoken"
	"jarvis/internal/base/store"
)

// nextRound moves a repeating timer on to its first time after now, if it has one.
func nextRound(timer store.Timer, now time.Time) (next store.Timer, goesOn bool) {
	if !repeats(timer) {
		return timer, false
	}
	timer.Due = timer.Repeat.Next(timer.Due, timer.Due.Add(-left(timer, now)))
	today := spoken.Civil(now).Truncate(wholeDay)
	timer.Skipped = slices.DeleteFunc(slices.Clone(timer.Skipped), today.After)
	return firstRound(timer, now)
}

// firstRound moves a repeating timer past the days that it leaves out.
func firstRound(timer store.Timer, now time.Time) (first store.Timer, goesOn bool) {
	for leavesOut(timer, civilDue(timer, now).Truncate(wholeDay)) {
		timer.Due = timer.Repeat.Next(timer.Due, timer.Due)
	}
	return timer, timer.Until.IsZero() || civilDue(timer, now).Before(timer.Until.AddDate(0, 0, 1))
}

func leavesOut(timer store.Timer, day time.Time) bool {
	days := timer.Repeat.Days
	return slices.ContainsFunc(timer.Skipped, day.Equal) || (days != 0 && days&(1<<day.Weekday()) == 0)
}

func ringsOn(timer store.Timer, day, now time.Time) bool {
	due := civilDue(timer, now)
	ended := !timer.Until.IsZero() && day.After(timer.Until)
	if repeats(timer) && due.Before(day) && !ended {
		due = timer.Repeat.Next(due, day.Add(-time.Second))
	}
	return due.Truncate(wholeDay).Equal(day) && !slices.ContainsFunc(timer.Skipped, day.Equal)
}
