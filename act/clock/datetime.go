// Package clock has the tools for the time of day and for timers, alarms and reminders.
package clock

import (
	"cmp"
	"context"
	"time"

	"jarvis/act"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/wall"
)

type datetimeParams struct {
	Part string `json:"part,omitempty" enum:"time,date"`
}

// Datetime is get_datetime.
func Datetime() act.Tool {
	return act.New(act.Spec[datetimeParams]{
		Name: "get_datetime", Aliases: []string{"get_current_time"}, Description: "the date and time",
		Traits: act.Traits{Reads: true},
		Run:    func(_ context.Context, p datetimeParams) (act.Result, error) { return p.tell(wall.Now()), nil },
	})
}

func (p datetimeParams) tell(now time.Time) act.Result {
	reply := replies.Say("now."+cmp.Or(p.Part, "both")).
		With("time", lang.Clock(now)).With("weekday", lang.Weekday(now.Weekday())).With("date", lang.Date(now))
	return act.Result{Text: now.Format(time.RFC3339 + ", Monday"), Reply: reply}
}
