package clock

import (
	"strings"
	"time"

	"jarvis/internal/ability"
	"jarvis/internal/base/spoken"
)

// fillTime lets "today" pass, and no other day.
func fillTime(r *ability.Request) (ability.Command, bool) {
	when, words := r.TakeWhen()
	day, _ := when.Day(r.Now())
	_, _, timed := when.Hours()
	isNow := words == "" || (day.Equal(spoken.Civil(r.Now()).Truncate(wholeDay)) && !timed && !when.Waits())
	p := datetimeParams{Part: strings.TrimPrefix(r.ID, "time."), Place: strings.ToLower(r.TakePlace())}
	c := ability.Calling("time", "get_datetime", p)
	c.Follow = func(s ability.Sequel) (ability.Command, bool) { // "and in Tokyo?"
		other := ability.Answer(s.Text, r.Now)
		other.ID = r.ID
		c, ok := fillTime(other)
		return c, ok && s.Text != "" && other.Unaccounted() == nil
	}
	return c, isNow && r.TakePlace() == ""
}

func fillDate(r *ability.Request) (ability.Command, bool) {
	when, words := r.TakeWhen()
	day, named := when.Day(r.Now())
	p := datetimeParams{Part: "date", Place: strings.ToLower(r.TakePlace())}
	switch {
	case when.Impossible(r.Now()):
		p.Day = words
	case words != "" && !named && when.Dated():
		return ability.Command{}, false
	case named && !day.Equal(spoken.Civil(r.Now()).Truncate(wholeDay)):
		p.Day = day.Format(time.DateOnly)
	}
	c := ability.Calling("date", "get_datetime", p)
	c.Follow = askedAgain(fillDate, r.Now)
	return c, !when.HasClock()
}

// askedAgain takes "and tomorrow?" as the same question of another day.
func askedAgain(fill ability.Filler, now func() time.Time) func(ability.Sequel) (ability.Command, bool) {
	return func(s ability.Sequel) (ability.Command, bool) {
		if _, isWhen := spoken.ParseWhen(s.Text, now()); !isWhen {
			return ability.Command{}, false
		}
		return fill(ability.Answer(s.Text, now))
	}
}
