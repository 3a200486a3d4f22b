package clock

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/shirou/gopsutil/v4/host"

	"jarvis/act"
	"jarvis/internal/base/spoken"
	"jarvis/internal/base/store"
	"jarvis/internal/base/wall"
)

// The kinds of timer.
const (
	countdown = "timer"
	alarm     = "alarm"
	reminder  = "reminder"
)

// maxTimers bounds how many are kept at once.
const maxTimers = 500

// Timers are the countdowns, alarms and reminders. They live in the store, so they outlast a restart.
type Timers struct {
	store   *store.Store
	changed chan struct{}
	now     func() time.Time
	uptime  func() (seconds uint64, err error) // goes on during sleep, and ignores changes of the clock

	mu          sync.Mutex // guards the rest, and orders the changes to the store
	rings       bool       // whether this process will ring them
	booted      time.Time  // by the clock as it was last seen
	dismissed   []store.Timer
	dismissedAt time.Time
}

// NewTimers returns the timers of a store.
func NewTimers(s *store.Store) *Timers {
	return &Timers{store: s, changed: make(chan struct{}, 1), now: wall.Now, uptime: host.Uptime}
}

// Tools returns the timers' tools.
func (t *Timers) Tools() []act.Tool {
	undo := []act.Undoer{t.reversible()}
	return []act.Tool{
		act.New(act.Spec[timerParams]{
			Name: "set_timer", Description: "start a countdown", Plan: t.planTimer,
			Traits: act.Traits{Does: act.Opens | act.Saves | act.Sets, Undo: undo},
		}),
		act.New(act.Spec[reminderParams]{
			Name: "set_reminder", Description: `a reminder, or with no text an alarm; at is like "tomorrow 7 am"`, Plan: t.planReminder,
			Traits: act.Traits{Does: act.Saves | act.Sets, Undo: undo, Subtle: []string{"alarm", "repeat"}},
		}),
		act.New(act.Spec[listParams]{
			Name: "list_timers", Description: "the timers, alarms and reminders", Run: t.list,
			Traits: act.Traits{Reads: true, Answers: true, Subtle: []string{"day", "label"}},
		}),
		act.New(act.Spec[cancelParams]{
			Name: "cancel_timer", Description: `cancel one of them by its label or time, or "all"`, Plan: t.planCancel,
			Traits: act.Traits{Does: act.Removes, Undo: undo, Tells: true},
		}),
		act.New(act.Spec[changeParams]{
			Name: "change_timer", Description: "pause, resume, restart, lengthen, shorten or move one of them", Plan: t.planChange,
			Traits: act.Traits{Does: act.Sets, Undo: undo, Tells: true},
		}),
		act.New(act.Spec[snoozeParams]{
			Name: "snooze", Description: "put off what is ringing, by ten minutes unless told", UserOnly: true, Run: t.snooze,
			Traits: act.Traits{Does: act.Sets},
		}),
	}
}

// Refresh has Ring look at the timers again.
func (t *Timers) Refresh() {
	select {
	case t.changed <- struct{}{}:
	default:
	}
}

// edit is look, and then Refresh.
func edit[T any](ctx context.Context, t *Timers, f func(now time.Time, timers []store.Timer) (T, error)) (T, error) {
	defer t.Refresh()
	return look(ctx, t, f)
}

// change is edit for what gives no result.
func (t *Timers) change(ctx context.Context, f func(now time.Time, timers []store.Timer) error) error {
	_, err := edit(ctx, t, func(now time.Time, timers []store.Timer) (struct{}, error) { return struct{}{}, f(now, timers) })
	return err
}

// look calls f with the time and the timers, the next one first, and keeps all others from the store meanwhile.
func look[T any](ctx context.Context, t *Timers, f func(now time.Time, timers []store.Timer) (T, error)) (none T, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	now := t.now().Round(0)
	if err := t.followClock(ctx, now); err != nil {
		return none, err
	}
	timers, err := t.store.Timers(ctx)
	if err != nil {
		return none, replies.Say("list.not_read").Because(err).Err()
	}
	slices.SortStableFunc(timers, func(a, b store.Timer) int { return cmp.Compare(left(a, now), left(b, now)) })
	return f(now, timers)
}

// followClock keeps each countdown to its length when the clock is set.
func (t *Timers) followClock(ctx context.Context, now time.Time) error {
	seconds, err := t.uptime()
	if err != nil {
		return nil //nolint:nilerr // without the uptime, countdowns follow the clock
	}
	booted := now.Add(-time.Duration(seconds) * time.Second)
	step := booted.Sub(t.booted)
	if !t.booted.IsZero() && step.Abs() > 5*time.Second {
		if err := t.store.ShiftTimers(ctx, step); err != nil {
			return err
		}
	}
	t.booted = booted
	return nil
}

func repeats(timer store.Timer) bool { return timer.Repeat != spoken.Repeat{} }

// left is how long it is until a timer is due.
func left(timer store.Timer, now time.Time) time.Duration {
	if timer.Paused > 0 {
		return timer.Paused
	}
	if timer.Civil {
		now = spoken.Civil(now)
	}
	return timer.Due.Sub(now)
}

// civilDue is what the wall clock will show when a timer is due.
func civilDue(timer store.Timer, now time.Time) time.Time {
	if timer.Civil {
		return timer.Due
	}
	return spoken.Civil(timer.Due.In(now.Location()))
}
