// Package clock has the tools for the time of day and for timers, alarms and reminders.
package clock

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"time"

	"jarvis/act"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
	"jarvis/internal/base/wall"
)

type datetimeParams struct {
	Part  string `json:"part,omitempty" enum:"time,date,zone,days"`
	Day   string `json:"day,omitempty" max:"100"`   // if not today
	Place string `json:"place,omitempty" max:"100"` // if not here
	At    string `json:"at,omitempty" max:"100"`    // a time to convert, if not now
	From  string `json:"from,omitempty" max:"100"`  // whose time that is, if not the user's
}

// Datetime is get_datetime.
func Datetime() act.Tool {
	return act.New(act.Spec[datetimeParams]{
		Name: "get_datetime", Aliases: []string{"get_current_time"}, Description: "the date and time",
		Traits: act.Traits{Reads: true, Answers: true, Subtle: []string{"part", "day", "at", "from"}},
		Run:    func(_ context.Context, p datetimeParams) (act.Result, error) { return p.tell(wall.Now()) },
	})
}

func (p datetimeParams) tell(now time.Time) (act.Result, error) {
	switch {
	case p.At != "" || p.From != "":
		return p.convert(now)
	case p.Part == "days":
		return p.countDays(now)
	}
	at, reply := now, replies.Say("now."+cmp.Or(p.Part, "both"))
	if p.Place != "" {
		name, zone, err := zoneOf(p.Place, now)
		if err != nil {
			return act.Result{}, err
		}
		at, reply = now.In(zone), replies.Say("there."+cmp.Or(p.Part, "time")).With("place", name)
	}
	if p.Day != "" {
		ahead, err := daysAhead(p.Day, at)
		switch {
		case err != nil:
			return act.Result{}, err
		case ahead < 0:
			reply = replies.Say("now.was")
		case ahead > 0:
			reply = replies.Say("now.will_be")
		}
		at = at.AddDate(0, 0, ahead)
	}
	reply = reply.With("time", lang.Clock(at)).With("weekday", lang.Weekday(at.Weekday())).With("date", lang.Date(at)).
		Text("zone", "UTC"+strings.TrimSuffix(at.Format("-07:00"), ":00")).With("gap", gap(at, now))
	return act.Result{Text: at.Format(time.RFC3339 + ", Monday"), Reply: reply}, nil
}

func daysAhead(words string, now time.Time) (int, error) {
	when, whole := spoken.ParseWhen(words, now)
	day, named := when.Day(now)
	switch {
	case when.Impossible(now):
		return 0, replies.Say("set.no_such_day").Text("at", words).Err()
	case !whole || !named:
		return 0, replies.Say("list.no_day").Text("day", strconv.Quote(words)).Err()
	}
	return int(day.Sub(spoken.Civil(now).Truncate(wholeDay)) / wholeDay), nil
}

// gap says how the clocks of another place stand to the user's.
func gap(there, here time.Time) lang.Phrase {
	switch ahead := spoken.Civil(there).Sub(spoken.Civil(here)); {
	case ahead > 0:
		return replies.Say("there.ahead").With("length", lang.Length(ahead))
	case ahead < 0:
		return replies.Say("there.behind").With("length", lang.Length(-ahead))
	}
	return replies.Say("there.same")
}
