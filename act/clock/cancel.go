package clock

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"jarvis/act"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
	"jarvis/internal/base/store"
)

// mostNamed is how many are named when it is not clear which is meant.
const mostNamed = 5

type cancelParams struct {
	Label string `json:"label,omitempty" max:"100"`
	Kind  string `json:"kind,omitempty" enum:"timer,alarm,reminder"`
}

func (t *Timers) cancel(ctx context.Context, p cancelParams) (act.Result, error) {
	return edit(ctx, t, func(now time.Time, timers []store.Timer) (act.Result, error) {
		label := strings.ToLower(strings.TrimSpace(p.Label))
		meant := func(timer store.Timer) bool { return label == "" || isCalled(timer, label, now) }
		// "Turn off the alarm" means the ringing, and must not cost the user tomorrow's.
		if slices.ContainsFunc(t.justRung(now, timers), meant) {
			err := t.dismiss(ctx, now, timers)
			t.dismissed = nil
			return act.Result{Reply: replies.Say("ringing.dismissed")}, err
		}
		timers = ofKind(timers, p.Kind)
		if len(timers) == 0 {
			return act.Result{Reply: noneOf(p.Kind)}, nil
		}
		chosen := keep(timers, func(timer store.Timer) bool { return label == "all" || meant(timer) })
		if len(chosen) == 0 || (len(chosen) > 1 && label == "") {
			return act.Result{}, whichOf(timers, now)
		}
		var err error
		for _, timer := range chosen {
			err = errors.Join(err, t.store.DeleteTimer(ctx, timer.ID))
		}
		return act.Result{Reply: replies.Say("cancelled." + cmp.Or(p.Kind, chosen[0].Kind)).Count(len(chosen))}, err
	})
}

func whichOf(timers []store.Timer, now time.Time) error {
	var names []lang.Phrase
	for _, timer := range timers {
		names = append(names, replies.Say("name.the").With("name", name(timer, now)))
	}
	return replies.Ask("ask.which").With("timers", lang.Some(names, mostNamed)).Err()
}

var naming = lang.MergeFrom[struct{ Idle lang.List }](texts, "naming")

// isCalled reports whether a label names a timer: by its length, by its time, or by words of its own label.
func isCalled(timer store.Timer, label string, now time.Time) bool {
	isIdle := func(t spoken.Token) bool { return slices.Contains(naming.Idle.Items, t.Word) }
	tokens := slices.DeleteFunc(spoken.Tokenise(label).Tokens, isIdle)
	seconds, isLength := spoken.ParseDuration(tokens)
	if isLength && timer.Length == time.Duration(seconds)*time.Second {
		return true
	}
	own := spoken.Words(spoken.Joined(spoken.Tokenise(timer.Label).Tokens))
	if len(tokens) > 0 && own.Leading(tokens) == len(tokens) {
		return true
	}
	when, used := spoken.FindWhen(tokens, now)
	for i, token := range tokens {
		if !used[i] && !own[token.Word] {
			return false
		}
	}
	return when.Fits(civilDue(timer, now), now)
}

// Remove deletes one timer, ringing or not.
func (t *Timers) Remove(ctx context.Context, id int64) error {
	return t.change(ctx, func(time.Time, []store.Timer) error { return t.store.DeleteTimer(ctx, id) })
}
