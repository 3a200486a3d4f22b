package reflex

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"jarvis/internal/base/spoken"
	"jarvis/internal/base/wall"
)

// checkSchedule lets a command run with nobody there only if it can do no harm.
func (o *Own) checkSchedule(entry ownEntry, c ownCommand) error {
	when, isWhole := spoken.ParseWhen(entry.At, wall.Now())
	switch {
	case !isWhole || !when.Recurs() || when.Schedules(wall.Now()) == nil:
		return fmt.Errorf(`%q is no schedule; write one like "every weekday at 7:30"`, entry.At)
	case entry.Run != nil || strings.ContainsAny(c.Say[0], "{([|<"):
		return errors.New("a command on a schedule needs do, and a first phrase of plain words")
	}
	for _, step := range entry.Do {
		if tool, _ := step["tool"].(string); o.IsLow != nil && !o.IsLow(tool) {
			return fmt.Errorf("%s is not of low risk, so it cannot run on a schedule", tool)
		}
	}
	return nil
}

// mostLate is how long after its time a command is still run, as when the machine has slept.
const mostLate = 15 * time.Minute

// RunOnSchedule gives run the phrase of each command whose time has come, until ctx ends.
func (o *Own) RunOnSchedule(ctx context.Context, run func(phrase string)) {
	due := map[string][]spoken.Schedule{} // by each command's at. "Every other day" counts from when it was first seen.
	for last := wall.Now(); ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Until(time.Now().Truncate(time.Minute).Add(time.Minute))):
		}
		now, seen := wall.Now(), map[string]bool{}
		if now.Sub(last) > mostLate {
			last = now.Add(-mostLate)
		}
		for _, c := range o.current() {
			phrase := spoken.Plain(c.Say[0])
			if when, _ := spoken.ParseWhen(c.at, last); c.at != "" && due[c.at] == nil {
				due[c.at] = when.Schedules(last)
			}
			hasCome := slices.ContainsFunc(due[c.at], func(s spoken.Schedule) bool {
				next := s.Next(spoken.Civil(last))
				return !next.IsZero() && !next.After(spoken.Civil(now))
			})
			if hasCome && !seen[phrase] { // else a later entry has given the phrase another meaning
				run(c.Say[0])
			}
			seen[phrase] = true
		}
		last = now
	}
}
