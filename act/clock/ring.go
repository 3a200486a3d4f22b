package clock

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"time"

	"jarvis/internal/base/event"
	"jarvis/internal/base/spoken"
	"jarvis/internal/base/store"
)

const (
	// The wall clock is read this often, since a timer of the runtime stands still while the machine sleeps.
	lookEvery = 3 * time.Second
	// One that fell due longer ago than this, while nobody was looking, counts as missed.
	lateness = time.Minute
	// A timer or an alarm sounds often at first. Then, like a reminder, it sounds seldom, in case nobody is there.
	often, insisting, seldom = 15 * time.Second, 5 * time.Minute, 5 * time.Minute
)

// Bell is how timers reach the user.
type Bell struct {
	Sound func(text string)  // rings and speaks
	Tell  func(text string)  // of those that were missed, once
	Show  func(event.Timers) // after each change
}

// ringer is what Ring remembers between its looks.
type ringer struct {
	*Timers
	looked, sounded time.Time
	shown           []event.Timer
}

// Ring sounds each timer from when it falls due until it is dismissed. It returns when ctx ends.
func (t *Timers) Ring(ctx context.Context, bell Bell) {
	t.mu.Lock()
	t.rings = true
	t.mu.Unlock()
	for r := (ringer{Timers: t}); ctx.Err() == nil; {
		news, err := look(ctx, t, func(now time.Time, timers []store.Timer) (news, error) { return r.advance(ctx, now, timers) })
		if err != nil && ctx.Err() == nil {
			slog.Error("ringing the timers", "error", err)
			news.wait = lookEvery
		} else if !slices.Equal(news.timers, r.shown) {
			r.shown = news.timers
			bell.Show(event.Timers{Timers: append([]event.Timer{}, news.timers...)})
		}
		if len(news.missed) > 0 {
			bell.Tell(strings.Join(news.missed, " "))
		}
		if len(news.calls) > 0 {
			bell.Sound(strings.Join(news.calls, " "))
		}
		var next <-chan time.Time
		if news.wait > 0 {
			next = time.After(news.wait)
		}
		select {
		case <-ctx.Done():
		case <-t.changed:
		case <-next:
		}
	}
}

// news is what one look has found.
type news struct {
	timers        []event.Timer
	missed, calls []string
	wait          time.Duration // until the next look; 0 if there is nothing to wait for
}

func (r *ringer) advance(ctx context.Context, now time.Time, timers []store.Timer) (n news, err error) {
	watching := now.Sub(r.looked) < lateness
	r.looked = now
	fallen := false
	for _, timer := range timers {
		isMissed := !watching && -left(timer, now) > lateness
		if left(timer, now) > 0 || (timer.Ringing && !isMissed) {
			continue
		}
		if err := r.fall(ctx, now, timer, isMissed); err != nil {
			return n, err
		}
		if fallen = true; isMissed {
			n.missed = append(n.missed, missed(timer, now))
		} else {
			r.sounded = time.Time{}
		}
	}
	if fallen {
		if timers, err = r.store.Timers(ctx); err != nil {
			return n, err
		}
	}
	var calls []string
	pause := seldom
	for _, timer := range timers {
		shown := event.Timer{ID: timer.ID, Kind: timer.Kind, Name: name(timer, now), Due: civilDue(timer, now).Format("2006-01-02T15:04:05")}
		if n.wait == 0 {
			n.wait = lookEvery
		}
		if timer.Ringing {
			shown.Ringing, calls = call(timer, now), append(calls, call(timer, now))
			if timer.Kind != reminder && -left(timer, now) < insisting {
				pause = often
			}
		} else {
			n.wait = min(n.wait, left(timer, now))
		}
		n.timers = append(n.timers, shown)
	}
	if now.Sub(r.sounded).Abs() >= pause && len(calls) > 0 {
		n.calls, r.sounded = calls, now
	}
	return n, nil
}

// fall sets a timer ringing, or drops a missed one. A repeating one goes on to its next time, and a copy rings.
func (r *ringer) fall(ctx context.Context, now time.Time, timer store.Timer, isMissed bool) error {
	ringing := timer
	ringing.Ringing, ringing.Repeat, ringing.Until = true, spoken.Repeat{}, time.Time{}
	if timer.Repeat != (spoken.Repeat{}) {
		timer.Due = timer.Repeat.Next(timer.Due, timer.Due.Add(-left(timer, now)))
		if timer.Until.IsZero() || civilDue(timer, now).Before(timer.Until.AddDate(0, 0, 1)) {
			if ringing.ID = 0; isMissed {
				return r.store.PutTimers(ctx, timer)
			}
			return errors.Join(r.dropEarlier(ctx, ringing), r.store.PutTimers(ctx, timer, ringing))
		}
	}
	if isMissed {
		return r.store.DeleteTimer(ctx, timer.ID)
	}
	return r.store.PutTimers(ctx, ringing)
}

// dropEarlier keeps the rounds of a repeating timer that nobody dismisses from piling up.
func (r *ringer) dropEarlier(ctx context.Context, round store.Timer) error {
	timers, err := r.store.Timers(ctx)
	for _, timer := range timers {
		if timer.Ringing && timer.Kind == round.Kind && timer.Label == round.Label {
			err = errors.Join(err, r.store.DeleteTimer(ctx, timer.ID))
		}
	}
	return err
}

// Dismiss ends all ringing.
func (t *Timers) Dismiss(ctx context.Context) error {
	_, err := edit(ctx, t, func(now time.Time, timers []store.Timer) (struct{}, error) {
		return struct{}{}, t.dismiss(ctx, now, timers)
	})
	return err
}

func (t *Timers) dismiss(ctx context.Context, now time.Time, timers []store.Timer) (err error) {
	var dismissed []store.Timer
	for _, timer := range timers {
		if timer.Ringing {
			err, timer.ID = errors.Join(err, t.store.DeleteTimer(ctx, timer.ID)), 0
			dismissed = append(dismissed, timer)
		}
	}
	if len(dismissed) > 0 {
		t.dismissed, t.dismissedAt = dismissed, now
	}
	return err
}
