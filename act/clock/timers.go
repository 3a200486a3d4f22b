package clock

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync/atomic"
	"time"

	"jarvis/act"
	"jarvis/internal/store"
)

// Timers are the countdowns. They live in the store, so they outlast a restart.
type Timers struct {
	store   *store.Store
	changed chan struct{}
	ringing atomic.Bool // whether this process will ring them
}

// NewTimers returns the timers of a store.
func NewTimers(s *store.Store) *Timers { return &Timers{store: s, changed: make(chan struct{}, 1)} }

type timerParams struct {
	Seconds int    `json:"seconds" min:"1" max:"31536000"`
	Label   string `json:"label,omitempty" max:"100"`
}

type cancelParams struct {
	Label string `json:"label,omitempty" max:"100"`
}

// Tools returns the timers' tools.
func (t *Timers) Tools() []act.Tool {
	return []act.Tool{
		act.New(act.Spec[timerParams]{Name: "set_timer", Description: "start a countdown", Run: t.set}),
		act.New(act.Spec[act.None]{Name: "list_timers", Description: "the running timers", Run: t.list}),
		act.New(act.Spec[cancelParams]{Name: "cancel_timer", Description: `cancel a timer by its label or length, or "all"`, Run: t.cancel}),
	}
}

func (t *Timers) set(ctx context.Context, p timerParams) (act.Result, error) {
	timer := store.Timer{Label: strings.TrimSpace(p.Label), Length: time.Duration(p.Seconds) * time.Second}
	timer.Due = time.Now().Add(timer.Length)
	if err := t.store.AddTimer(ctx, timer); err != nil {
		return act.Result{}, fmt.Errorf("the timer could not be saved: %w", err)
	}
	select {
	case t.changed <- struct{}{}:
	default:
	}
	text := act.Sentence(strings.TrimSpace(timer.Label + " timer set for " + spoken(timer.Length)))
	if !t.ringing.Load() {
		text += " It needs Jarvis to be running to ring."
	}
	return act.Result{Text: text}, nil
}

func (t *Timers) list(ctx context.Context, _ act.None) (act.Result, error) {
	timers, err := t.store.Timers(ctx)
	if len(timers) == 0 {
		return act.Result{Text: "No timers are running."}, err
	}
	var lines []string
	for _, timer := range timers {
		state := "has run out"
		if left := time.Until(timer.Due); left >= time.Second {
			state = "has " + spoken(left) + " left"
		}
		lines = append(lines, fmt.Sprintf("The %s %s.", name(timer), state))
	}
	return act.Result{Text: strings.Join(lines, " ")}, nil
}

func (t *Timers) cancel(ctx context.Context, p cancelParams) (act.Result, error) {
	timers, err := t.store.Timers(ctx)
	if len(timers) == 0 {
		return act.Result{Text: "No timers are running."}, err
	}
	label := strings.TrimSuffix(strings.ToLower(strings.TrimSpace(p.Label)), " timer")
	var chosen []store.Timer
	var names []string
	for _, timer := range timers {
		length := strings.TrimSuffix(spoken(timer.Length), "s")
		if label == "" || label == "all" || strings.EqualFold(timer.Label, label) || length == strings.TrimSuffix(strings.ReplaceAll(label, "-", " "), "s") {
			chosen = append(chosen, timer)
		}
		names = append(names, "the "+name(timer))
	}
	if len(chosen) == 0 || (len(chosen) > 1 && label == "") {
		return act.Result{}, fmt.Errorf("which one? There is %s", act.Some(names, 5))
	}
	for _, timer := range chosen {
		err = errors.Join(err, t.store.DeleteTimer(ctx, timer.ID))
	}
	return act.Result{Text: "Cancelled " + act.Count(len(chosen), "timer") + "."}, err
}

// Ring calls announce for each timer as it falls due, until ctx ends.
func (t *Timers) Ring(ctx context.Context, announce func(text string)) {
	t.ringing.Store(true)
	for ctx.Err() == nil {
		timers, err := t.store.Timers(ctx)
		var next <-chan time.Time
		switch {
		case err == nil && len(timers) == 0:
		case err == nil && time.Now().Before(timers[0].Due):
			// The wall clock is read every few seconds, since a timer of the runtime stands still while the machine sleeps.
			next = time.After(min(time.Until(timers[0].Due), 3*time.Second))
		case err == nil:
			if err = t.store.DeleteTimer(ctx, timers[0].ID); err == nil {
				announce(rung(timers[0]))
				continue
			}
			fallthrough
		default:
			slog.Error("reading the timers", "error", err)
			next = time.After(5 * time.Second)
		}
		select {
		case <-ctx.Done():
		case <-t.changed:
		case <-next:
		}
	}
}

func rung(timer store.Timer) string {
	if late := time.Since(timer.Due); late > time.Minute {
		return fmt.Sprintf("Your %s ran out %s ago.", name(timer), spoken(late.Round(time.Minute)))
	}
	return fmt.Sprintf("Your %s is up.", name(timer))
}

func name(timer store.Timer) string {
	if timer.Label != "" {
		return timer.Label + " timer"
	}
	return "timer for " + spoken(timer.Length)
}

// spoken is a length of time in words.
func spoken(d time.Duration) string {
	d = d.Round(time.Second)
	var parts []string
	for _, unit := range []struct {
		name string
		size time.Duration
	}{{"day", 24 * time.Hour}, {"hour", time.Hour}, {"minute", time.Minute}, {"second", time.Second}} {
		if n := d / unit.size; n > 0 {
			parts, d = append(parts, act.Count(int(n), unit.name)), d%unit.size
		}
	}
	return act.List(parts, "and")
}
