package clock

import (
	"strconv"
	"time"

	"jarvis/act"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/places"
	"jarvis/internal/base/spoken"
)

// zoneOf gives the user's own for no place.
func zoneOf(said string, now time.Time) (name lang.Phrase, zone *time.Location, err error) {
	if said == "" {
		return replies.Say("there.own"), now.Location(), nil
	}
	place, isKnown := places.Find(said)
	if zone, err = place.Zone(); !isKnown || err != nil {
		return nil, nil, replies.Say("there.unknown").Text("place", said).Err()
	}
	return lang.Text(place.Name), zone, nil
}

// convert tells what the clocks of one place show at a time of another's.
func (p datetimeParams) convert(now time.Time) (act.Result, error) {
	fromName, from, err := zoneOf(p.From, now)
	if err != nil {
		return act.Result{}, err
	}
	toName, to, err := zoneOf(p.Place, now)
	if err != nil {
		return act.Result{}, err
	}
	at := now.In(from)
	if p.At != "" {
		when, isWhole := spoken.ParseWhen(p.At, at)
		all := when.Schedules(at)
		if !isWhole || len(all) != 1 {
			return act.Result{}, replies.Say("there.no_time").Text("at", strconv.Quote(p.At)).Err()
		}
		c := all[0].At
		at = time.Date(c.Year(), c.Month(), c.Day(), c.Hour(), c.Minute(), 0, 0, from)
	}
	there := at.In(to)
	reply := replies.Say("there.converted").With("from", fromName).With("place", toName).
		With("at", lang.Clock(at)).With("day", lang.Weekday(at.Weekday())).
		With("time", lang.Clock(there)).With("weekday", lang.Weekday(there.Weekday()))
	return act.Result{Reply: reply}, nil
}

func (p datetimeParams) countDays(now time.Time) (act.Result, error) {
	ahead, err := daysAhead(p.Day, now)
	day := now.AddDate(0, 0, ahead)
	reply := replies.Say("days.until").Count(ahead)
	if ahead < 0 {
		reply = replies.Say("days.since").Count(-ahead)
	}
	return act.Result{Reply: reply.With("weekday", lang.Weekday(day.Weekday())).With("date", lang.Date(day))}, err
}
