package clock

import (
	"context"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"jarvis/act"
	"jarvis/internal/base/spoken"
	"jarvis/internal/base/store"
)

const maxEntered = 500

// Entering is the plan for a form. When is a length, for a countdown, or a time in words. With the id of a timer that one
// is replaced, and an empty when keeps its time.
func (t *Timers) Entering(ctx context.Context, id int64, label, when string) (act.Plan, error) {
	label, when = strings.TrimSpace(label), strings.TrimSpace(when)
	if utf8.RuneCountInString(label+when) > maxEntered {
		return act.Plan{}, replies.Say("set.too_long").Int("limit", maxEntered).Err()
	}
	if err := act.CheckNoPassword(label); err != nil {
		return act.Plan{}, err
	}
	if id == 0 {
		return t.setting(func(now time.Time) ([]store.Timer, error) { return entered(store.Timer{}, label, when, now) }), nil
	}
	return look(ctx, t, func(now time.Time, timers []store.Timer) (act.Plan, error) {
		i := slices.IndexFunc(timers, func(timer store.Timer) bool { return timer.ID == id })
		if i < 0 {
			return act.Plan{}, replies.Say("cancel.gone").Err()
		}
		after, err := entered(timers[i], label, when, now)
		return t.replacing(timers[i], after), err
	})
}

func entered(old store.Timer, label, when string, now time.Time) ([]store.Timer, error) {
	seconds, isLength := spoken.ParseDuration(tokenise(when).Tokens)
	switch length := time.Duration(seconds) * time.Second; {
	case when == "" && old.ID == 0:
		return nil, replies.Say("set.no_time").Err()
	case when == "":
		old.ID, old.Label = 0, label
		if old.Kind == reminder && label == "" {
			old.Kind = alarm
		}
		return []store.Timer{old}, nil
	case isLength:
		return []store.Timer{{Kind: countdown, Label: label, Length: length, Due: now.Add(length)}}, nil
	}
	return reminderParams{At: when, Text: label, Alarm: old.Kind == alarm}.timers(now)
}

func (t *Timers) replacing(old store.Timer, after []store.Timer) act.Plan {
	for i := range after {
		after[i].Series = newSeries()
	}
	record := amendment{Before: []store.Timer{old}, Set: after, Changed: true}
	return act.Plan{
		Snapshot: func(context.Context) (*store.Change, error) { return t.reversible().Record(record, nil) },
		Run: func(ctx context.Context) (act.Result, error) {
			return act.Result{}, t.change(ctx, func(_ time.Time, stored []store.Timer) error {
				if err := checkStillSet([]target{{Timer: old}}, stored); err != nil {
					return err
				}
				return t.store.ReplaceTimers(ctx, record.Before, after)
			})
		},
	}
}
