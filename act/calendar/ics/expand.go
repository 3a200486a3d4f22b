package ics

import (
	"cmp"
	"slices"
	"time"

	"github.com/teambition/rrule-go"
)

const (
	wholeDay = 24 * time.Hour
	// mostSteps ends a repeat of every second, or one that never comes.
	mostSteps = 200_000
)

// Event is one occurrence. A whole day begins at the user's own midnight.
type Event struct {
	UID, Title, Place   string
	Start, End          time.Time
	IsWholeDay, Repeats bool
}

// Overlaps reports whether any of it lies between two moments.
func (e Event) Overlaps(from, to time.Time) bool {
	return e.Start.Before(to) && (e.End.After(from) || !e.Start.Before(from))
}

// Between lists the events of which any part lies between two moments, in order.
func (c Calendar) Between(from, to time.Time) (events []Event) {
	for _, s := range c.all {
		margin := max(s.length, 0) + 2*wholeDay
		for _, change := range s.changes {
			if change.andLater {
				margin += change.zone(change.start).Sub(change.replaces.moment(s.zone)).Abs() + change.length
			}
		}
		for _, start := range s.starts(from.UTC().Add(-margin), to.UTC().Add(margin)) {
			if e, happens := s.at(start); happens && e.Overlaps(from, to) {
				events = append(events, e)
			}
		}
	}
	slices.SortStableFunc(events, ByStart)
	return events
}

// ByStart orders events.
func ByStart(a, b Event) int { return cmp.Or(a.Start.Compare(b.Start), cmp.Compare(a.Title, b.Title)) }

// starts lists its civil starts between two civil times. Its first counts also if it fits no rule.
func (s *series) starts(from, to time.Time) []time.Time {
	var all []time.Time
	if len(s.rules) == 0 || slices.ContainsFunc(s.rules, func(r rule) bool { return !s.isPast(r, s.start) }) {
		all = append(all, s.start)
	}
	for _, added := range s.added {
		all = append(all, s.civil(added))
	}
	for _, r := range s.rules {
		r.options.Dtstart, r.options.Until = s.start, to
		repeat, _ := rrule.NewRRule(r.options) // it was checked when it was read
		next := repeat.Iterator()
		for range mostSteps {
			start, more := next()
			if !more || s.isPast(r, start) {
				break
			}
			if !start.Before(from) {
				all = append(all, start)
			}
		}
	}
	slices.SortFunc(all, time.Time.Compare)
	return slices.DeleteFunc(slices.Compact(all), func(start time.Time) bool { return start.Before(from) || start.After(to) })
}

func (s *series) isPast(r rule, start time.Time) bool {
	switch {
	case r.until == nil:
		return false
	case r.until.isDate || s.isWholeDay:
		return start.Truncate(wholeDay).After(r.until.civil)
	}
	return s.zone(start).After(r.until.moment(s.zone))
}

// civil gives a stamp by the series' own clocks. A date stands for its occurrence on that day.
func (s *series) civil(other stamp) time.Time {
	switch {
	case other.isDate || s.isWholeDay:
		return other.civil.Truncate(wholeDay).Add(s.start.Sub(s.start.Truncate(wholeDay)))
	case other.zone == nil:
		return other.civil
	}
	return s.zone.civil(other.zone(other.civil))
}

// at gives its occurrence at a civil start, unless that is left out or stands by itself.
func (s *series) at(start time.Time) (e Event, happens bool) {
	if slices.ContainsFunc(s.left, func(left stamp) bool { return s.civil(left).Equal(start) }) {
		return e, false
	}
	like, since := s, time.Time{}
	for _, change := range s.changes {
		switch replaced := s.civil(*change.replaces); {
		case replaced.Equal(start):
			return e, false
		case change.andLater && replaced.Before(start) && replaced.After(since):
			like, since = change, replaced
		}
	}
	if like != s {
		start = like.start.Add(start.Sub(since))
	}
	e = Event{UID: s.uid, Title: like.title, Place: like.place, Start: like.zone(start), IsWholeDay: like.isWholeDay}
	e.End, e.Repeats = e.Start.Add(max(0, like.length)), s.rules != nil || s.added != nil || s.replaces != nil
	if e.IsWholeDay {
		e.End = like.zone(start.Add(max(wholeDay, like.length)))
	}
	return e, !like.isCancelled
}
