package clock

import (
	"encoding/json"
	"slices"
	"time"

	"jarvis/act"
	"jarvis/internal/base/spoken"
)

// Due lists the first few times at which the alarms and reminders of some calls would ring.
func Due(calls []act.Call, now time.Time, most int) (due []time.Time) {
	for _, call := range calls {
		var p reminderParams
		if call.Tool != "set_reminder" || json.Unmarshal(call.Params, &p) != nil {
			continue
		}
		timers, _ := p.timers(now) // what cannot be set never rings
		for _, timer := range timers {
			s, at := scheduleOf(timer, now), spoken.Civil(now)
			for range most {
				if at = s.Next(at); at.IsZero() {
					break
				}
				due = append(due, time.Date(at.Year(), at.Month(), at.Day(), at.Hour(), at.Minute(), at.Second(), 0, now.Location()))
			}
		}
	}
	slices.SortFunc(due, time.Time.Compare)
	return due[:min(len(due), most)]
}
