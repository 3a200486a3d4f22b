package clock

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"jarvis/act"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
	"jarvis/internal/base/store"
)

// What can be done to a timer.
const (
	pause    = "pause"
	resume   = "resume"
	restart  = "restart"
	lengthen = "add"
	shorten  = "subtract"
	setTo    = "set"
	move     = "move"
)

type changeParams struct {
	Action  string `json:"action" enum:"pause,resume,restart,add,subtract,set,move"`
	At      string `json:"at,omitempty" max:"200"`
	Kind    string `json:"kind,omitempty" enum:"timer,alarm,reminder"`
	Label   string `json:"label,omitempty" max:"200"`
	Seconds int    `json:"seconds,omitempty" min:"1" max:"31536000"`
}

func (p changeParams) length() time.Duration { return time.Duration(p.Seconds) * time.Second }

func (t *Timers) planChange(ctx context.Context, caller *act.Caller, p changeParams) (act.Plan, error) {
	switch {
	case p.Seconds == 0 && (p.Action == lengthen || p.Action == shorten || p.Action == setTo):
		return act.Plan{}, replies.Say("change.no_length").Err()
	case p.Action != move && p.Action != lengthen && p.Action != shorten:
		p.Kind = countdown
	}
	targets, err := look(ctx, t, func(now time.Time, timers []store.Timer) ([]target, error) { return t.meant(caller, p, now, timers) })
	if err != nil {
		return act.Plan{}, err
	}
	if len(targets) == 0 { // "set the pasta timer to 12 minutes" is also how people start one
		return t.planTimer(ctx, caller, timerParams{Seconds: p.Seconds, Label: p.newLabel()})
	}
	plan, err := t.changing(p, targets)
	return guarded(caller, plan), err
}

// newLabel is the label, unless that only points at a timer that is not there.
func (p changeParams) newLabel() string {
	tokens := tokenise(p.Label).Tokens
	if _, isLength := spoken.ParseDuration(tokens); isLength || naming.Newest.In(tokens) || naming.First.In(tokens) {
		return ""
	}
	return p.Label
}

// meant finds the timers to change. It gives none, and no error, if a new one is to be started in their place.
func (t *Timers) meant(caller *act.Caller, p changeParams, now time.Time, stored []store.Timer) ([]target, error) {
	timers := ofKind(stored, p.Kind)
	if p.Action != pause && p.Action != resume && !slices.ContainsFunc(stored, isRinging) { // the key has ended what rang
		timers = append(timers, ofKind(t.justRung(now, stored), p.Kind)...)
	}
	label, all := strings.TrimSpace(p.Label), strings.EqualFold(p.Label, "all")
	if all {
		label = ""
	}
	targets := called(timers, label, now)
	if pick := caller.Picked(); pick != 0 {
		targets = append(targets, called(timers, "", now)...)
		if i := slices.IndexFunc(targets, func(t target) bool { return pickOf(t.Timer) == pick }); i >= 0 {
			return targets[i : i+1], nil
		}
		return nil, replies.Say("cancel.gone").Err()
	}
	if fitting := slices.DeleteFunc(slices.Clone(targets), p.hasNoUse); len(fitting) > 0 {
		targets = fitting
	}
	switch {
	case len(targets) == 0 && p.Seconds > 0 && (p.Action == setTo || p.Action == restart):
		return nil, nil
	case len(timers) == 0:
		return nil, replies.Say("none." + cmp.Or(p.Kind, countdown)).Err()
	case len(targets) == 0:
		return nil, whichOf(timers, now)
	case len(targets) > 1 && !all && !meansSeveral(caller.Words):
		return nil, whichOf(timersOf(targets), now)
	}
	return targets, nil
}

// hasNoUse reports whether the action would do nothing to a timer, which so cannot be the one that is meant.
func (p changeParams) hasNoUse(t target) bool {
	return (p.Action == pause && (t.Paused > 0 || t.Ringing)) || (p.Action == resume && t.Paused == 0) || (p.Action == move && t.Ringing)
}

// changing plans the change. Its times are worked out when it runs, since a question may have come first.
func (t *Timers) changing(p changeParams, targets []target) (act.Plan, error) {
	series := newSeries()
	apply := func(now time.Time) (after []store.Timer, _ error) {
		for _, target := range targets {
			changed, err := p.applyTo(target, now)
			if err != nil {
				return nil, err
			}
			for i := range changed[1:] {
				changed[i+1].ID, changed[i+1].Series = 0, series+int64(len(after)+i)
			}
			after = append(after, changed...)
		}
		return after, nil
	}
	after, err := apply(t.now())
	if err != nil {
		return act.Plan{}, err
	}
	added := keep(after, func(timer store.Timer) bool {
		return !slices.ContainsFunc(targets, func(t target) bool { return t.Series == timer.Series })
	})
	record := amendment{Before: timersOf(targets), Set: added, Changed: true}
	return act.Plan{
		Ask:      replies.Ask("change.ask").With("what", targets[0].named(t.now(), true)),
		Snapshot: func(context.Context) (*store.Change, error) { return t.reversible().Record(record, nil) },
		Slight:   true,
		Run: func(ctx context.Context) (act.Result, error) {
			return edit(ctx, t, func(now time.Time, stored []store.Timer) (act.Result, error) {
				after, err := apply(now)
				if err == nil {
					err = checkStillSet(targets, stored)
				}
				if err != nil {
					return act.Result{}, err
				}
				t.dismissed = nil
				return act.Result{Reply: statuses(after, now).Reply}, t.store.PutTimers(ctx, after...)
			})
		},
	}, nil
}

func checkStillSet(targets []target, stored []store.Timer) error {
	for _, t := range targets {
		if t.ID != 0 && !slices.ContainsFunc(stored, func(timer store.Timer) bool { return timer.ID == t.ID && timer.Series == t.Series }) {
			return replies.Say("cancel.gone").Err()
		}
	}
	return nil
}

// applyTo gives the timer as it is to be, and then any that come with it.
func (p changeParams) applyTo(t target, now time.Time) ([]store.Timer, error) {
	if t.Kind != countdown || p.Action == move {
		return p.moved(t, now)
	}
	timer := t.Timer
	remaining := max(0, left(timer, now))
	paused := (timer.Paused > 0 || p.Action == pause) && p.Action != resume && p.Action != restart
	switch p.Action {
	case restart:
		timer.Length = cmp.Or(p.length(), timer.Length)
		remaining = timer.Length
	case lengthen:
		timer.Length, remaining = timer.Length+p.length(), remaining+p.length()
	case shorten:
		timer.Length, remaining = timer.Length-p.length(), remaining-p.length()
	case setTo: // what has run counts, unless that is all of it
		gone := timer.Length - remaining
		timer.Length, remaining = p.length(), p.length()
		if gone < remaining && left(t.Timer, now) > 0 {
			remaining -= gone
		}
	}
	if remaining <= 0 {
		rest := lang.Length(max(0, left(t.Timer, now)))
		return nil, replies.Say("change.too_short").With("name", name(t.Timer, now)).With("left", rest).Err()
	}
	timer.Due, timer.Paused, timer.Ringing = now.Add(remaining), 0, false
	if paused {
		timer.Paused = remaining
	}
	return []store.Timer{timer}, nil
}
