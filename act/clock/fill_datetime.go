package clock

import (
	"slices"
	"strings"
	"time"

	"jarvis/internal/ability"
	"jarvis/internal/base/spoken"
)

// fillTime lets "today" pass, and no other day.
func fillTime(r *ability.Request) (ability.Command, bool) {
	if r.ID == "time.convert" {
		return fillConversion(r)
	}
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

// fillConversion takes a time with one place or two. It is of the place that stands just after it, and else the user's own.
func fillConversion(r *ability.Request) (ability.Command, bool) {
	type placed struct {
		name string
		at   int
	}
	timed := spoken.MarkTimeWords(r.Tokens, r.Now())
	when, words := r.TakeWhen()
	var all []placed
	for from, to := r.FindKnownPlace(); to > 0; from, to = r.FindKnownPlace() {
		all = append(all, placed{name: strings.ToLower(r.TakePlace()), at: from})
	}
	end := len(timed)
	for end > 0 && !timed[end-1] {
		end--
	}
	const near = 2
	follows := func(p placed) bool { return p.at >= end && p.at < end+near }
	slices.SortFunc(all, func(a, b placed) int { return a.at - b.at })
	p, isOwn := datetimeParams{At: words}, len(all) == 1 && phrasing.Here.In(r.Tokens[end:min(end+near, len(r.Tokens))])
	switch {
	case len(all) == 2 && follows(all[1]) && !follows(all[0]):
		p.From, p.Place = all[1].name, all[0].name
	case len(all) == 2:
		p.From, p.Place = all[0].name, all[1].name
	case len(all) == 1 && follows(all[0]) && !isOwn && phrasing.Here.In(r.Tokens):
		p.From = all[0].name
	case len(all) == 1:
		p.Place = all[0].name
	}
	r.TakeWords(phrasing.Here)
	return ability.Calling("time", "get_datetime", p), p.From+p.Place != "" && (when.HasClock() || (words == "" && len(all) == 2))
}

func fillDate(r *ability.Request) (ability.Command, bool) {
	if r.ID == "date.count" {
		r.TakeWords(phrasing.Until)
	}
	when, words := r.TakeWhen()
	day, named := when.Day(r.Now())
	p := datetimeParams{Part: "date", Place: strings.ToLower(r.TakePlace())}
	switch {
	case r.ID == "date.count":
		return ability.Calling("date", "get_datetime", datetimeParams{Part: "days", Day: words}), named || when.Impossible(r.Now())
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
