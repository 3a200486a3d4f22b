package clock

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"jarvis/act"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/store"
)

const (
	usualSnooze = 10 * time.Minute
	// afterDismissal is how long "snooze" and "turn off the alarm" still mean what rang, since the key has ended it by then.
	afterDismissal = time.Minute
)

// Dismiss ends all ringing.
func (t *Timers) Dismiss(ctx context.Context) error {
	return t.change(ctx, func(now time.Time, timers []store.Timer) error { return t.dismiss(ctx, now, timers) })
}

// DismissOnly ends the ringing of the timers with these ids.
func (t *Timers) DismissOnly(ctx context.Context, ids []int64) error {
	return t.change(ctx, func(now time.Time, timers []store.Timer) error {
		return t.dismiss(ctx, now, keep(timers, func(timer store.Timer) bool { return slices.Contains(ids, timer.ID) }))
	})
}

func (t *Timers) dismiss(ctx context.Context, now time.Time, timers []store.Timer) (err error) {
	dismissed := keep(timers, isRinging)
	for i, timer := range dismissed {
		err = errors.Join(err, t.store.DeleteTimer(ctx, timer.ID))
		dismissed[i].ID = 0 // a snooze stores it anew
	}
	if len(dismissed) > 0 {
		t.dismissed, t.dismissedAt = dismissed, now
	}
	return err
}

type snoozeParams struct {
	Seconds int `json:"seconds,omitempty" min:"1" max:"86400"`
}

func (t *Timers) snooze(ctx context.Context, p snoozeParams) (act.Result, error) {
	return edit(ctx, t, func(now time.Time, timers []store.Timer) (act.Result, error) {
		rung := t.justRung(now, timers)
		if len(rung) == 0 {
			return act.Result{}, replies.Say("ringing.nothing").Err()
		}
		wait := cmp.Or(time.Duration(p.Seconds)*time.Second, usualSnooze)
		for i := range rung {
			rung[i].Due, rung[i].Civil, rung[i].Ringing = now.Add(wait), false, false
		}
		t.dismissed = nil
		reply := replies.Say("ringing.snoozed").With("length", lang.Length(wait))
		return act.Result{Reply: reply}, t.store.PutTimers(ctx, rung...)
	})
}

// justRung returns what is ringing, or else what was a moment ago.
func (t *Timers) justRung(now time.Time, timers []store.Timer) []store.Timer {
	rung := keep(timers, isRinging)
	if len(rung) == 0 && now.Sub(t.dismissedAt) < afterDismissal {
		return t.dismissed
	}
	return rung
}

func isRinging(timer store.Timer) bool { return timer.Ringing }
