package clock

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"jarvis/internal/base/event"
	"jarvis/internal/base/lang"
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
	// Language gives the language of all three. Without it, they are in English.
	Language func() *lang.Language
}

// ringer is what Ring remembers between its looks.
type ringer struct {
	*Timers
	bell            Bell
	looked, sounded time.Time
	shown           []event.Timer
}

// news is what one look has found.
type news struct {
	now    time.Time
	timers []store.Timer
	missed []lang.Phrase
}

// Ring sounds each timer from when it falls due until it is dismissed. It returns when ctx ends.
func (t *Timers) Ring(ctx context.Context, bell Bell) {
	t.mu.Lock()
	t.rings = true
	t.mu.Unlock()
	if bell.Language == nil {
		bell.Language = func() *lang.Language { return lang.English }
	}
	r := ringer{Timers: t, bell: bell}
	for ctx.Err() == nil {
		next := r.round(ctx)
		select {
		case <-ctx.Done():
		case <-t.changed:
		case <-next:
		}
	}
}

// round looks at the timers once, and returns when to look again. That is nil if there is nothing to wait for.
func (r *ringer) round(ctx context.Context) <-chan time.Time {
	n, err := look(ctx, r.Timers, func(now time.Time, timers []store.Timer) (news, error) { return r.advance(ctx, now, timers) })
	if ctx.Err() != nil {
		return nil
	}
	language := r.bell.Language()
	if err == nil {
		r.show(n, language)
	}
	if len(n.missed) > 0 { // also after a fault, since they have left the store
		r.bell.Tell(lang.Join(" ", n.missed...).In(language))
	}
	if err != nil {
		slog.Error("ringing the timers", "error", err)
		return time.After(lookEvery)
	}
	r.sound(n, language)
	running := keep(n.timers, func(timer store.Timer) bool { return timer.Paused == 0 })
	if len(running) == 0 {
		return nil
	}
	wait := lookEvery
	for _, timer := range running {
		if !timer.Ringing {
			wait = min(wait, left(timer, n.now))
		}
	}
	return time.After(wait)
}

func (r *ringer) show(n news, language *lang.Language) {
	timers := []event.Timer{} // never null on the wire
	for _, timer := range n.timers {
		due := civilDue(timer, n.now).Format("2006-01-02T15:04:05")
		shown := event.Timer{ID: timer.ID, Kind: timer.Kind, Name: name(timer, n.now).In(language), Due: due, Paused: timer.Paused > 0}
		shown.Label = timer.Label
		if repeats(timer) {
			shown.Repeat = recurrence(timer.Repeat).In(language)
		}
		if timer.Ringing {
			shown.Ringing = call(timer, n.now).In(language)
		}
		timers = append(timers, shown)
	}
	if !slices.Equal(timers, r.shown) {
		r.shown = timers
		r.bell.Show(event.Timers{Timers: slices.Clone(timers)})
	}
}

func (r *ringer) sound(n news, language *lang.Language) {
	var calls []lang.Phrase
	pause := seldom
	for _, timer := range keep(n.timers, isRinging) {
		calls = append(calls, call(timer, n.now))
		if timer.Kind != reminder && -left(timer, n.now) < insisting {
			pause = often
		}
	}
	if len(calls) > 0 && n.now.Sub(r.sounded).Abs() >= pause {
		r.sounded = n.now
		r.bell.Sound(lang.Join(" ", calls...).In(language))
	}
}

// advance deals with the timers that have fallen due.
func (r *ringer) advance(ctx context.Context, now time.Time, timers []store.Timer) (n news, err error) {
	watching := now.Sub(r.looked) < lateness
	r.looked = now
	n = news{now: now, timers: timers}
	fallen := false
	for _, timer := range timers {
		isMissed := !watching && -left(timer, now) > lateness
		if left(timer, now) > 0 || (timer.Ringing && !isMissed) {
			continue
		}
		if err := r.fall(ctx, now, timer, isMissed); err != nil {
			return n, err
		}
		fallen = true
		if isMissed {
			n.missed = append(n.missed, missed(timer, now))
		} else {
			r.sounded = time.Time{}
		}
	}
	if fallen {
		n.timers, err = r.store.Timers(ctx)
	}
	return n, err
}

// fall sets a timer ringing, or drops a missed one. A repeating one goes on to its next time, and a copy rings.
func (r *ringer) fall(ctx context.Context, now time.Time, timer store.Timer, isMissed bool) error {
	ringing := timer
	ringing.Ringing, ringing.Repeat, ringing.Skipped = true, spoken.Repeat{}, nil
	next, goesOn := nextRound(timer, now)
	switch {
	case goesOn && isMissed:
		return r.store.PutTimers(ctx, next)
	case goesOn:
		ringing.ID = 0
		return errors.Join(r.dropEarlier(ctx, ringing), r.store.PutTimers(ctx, next, ringing))
	case isMissed:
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
