// Package clock has the tools for the time of day and for timers, alarms and reminders.
package clock

import (
	"context"
	"time"

	"jarvis/act"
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
		Run: func(_ context.Context, p datetimeParams) (act.Result, error) {
			now := wall.Now()
			clock, day := now.Format("3:04 PM"), now.Format("Monday, January 2, 2006")
			say := map[string]string{"time": clock, "date": day, "": clock + " on " + day}[p.Part]
			return act.Result{Text: now.Format(time.RFC3339 + ", Monday"), Say: "It's " + say + "."}, nil
		},
	})
}
