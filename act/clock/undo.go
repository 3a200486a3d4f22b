package clock

import (
	"context"
	"slices"
	"time"

	"jarvis/act"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/store"
)

// amendment is the journal's record of timers that were set, or of how some were before they were cancelled or changed.
type amendment struct {
	Set     []store.Timer `json:"set,omitempty"`
	Before  []store.Timer `json:"before,omitempty"`
	Changed bool          `json:"changed,omitempty"` // those of Before were changed, and not cancelled
}

func (t *Timers) reversible() act.Reversible[amendment] {
	return act.Reversible[amendment]{Kind: "timers", Undo: t.undo, Describe: t.describe}
}

func (t *Timers) describe(a amendment) lang.Phrase {
	var names []lang.Phrase
	timers := slices.Concat(a.Set, a.Before)
	if a.Changed {
		timers = a.Before
	}
	for _, timer := range timers {
		names = append(names, target{Timer: timer}.named(t.now(), len(timers) > 1))
	}
	if a.Changed {
		return replies.Say("change.changed").With("what", lang.Some(names, mostNamed))
	}
	if len(a.Set) > 0 {
		return replies.Say("change.set").With("what", lang.Some(names, mostNamed))
	}
	return replies.Say("change.cancelled").With("what", lang.Some(names, mostNamed))
}

func (t *Timers) undo(ctx context.Context, a amendment, _ []byte) error {
	return t.change(ctx, func(now time.Time, timers []store.Timer) error {
		touched := keep(timers, func(timer store.Timer) bool {
			isIts := func(other store.Timer) bool { return other.Series == timer.Series }
			wasIt := func(other store.Timer) bool {
				return isIts(other) && (other.Ringing == timer.Ringing || (a.Changed && !repeats(other) && !repeats(timer)))
			}
			return slices.ContainsFunc(a.Set, isIts) || slices.ContainsFunc(a.Before, wasIt)
		})
		if len(touched)+len(a.Before) == 0 {
			return replies.Say("change.over").Because(act.ErrGone).Err()
		}
		var restored []store.Timer
		for _, timer := range a.Before {
			timer.ID = 0 // another may have it by now
			goesOn := true
			if repeats(timer) && left(timer, now) <= 0 {
				timer, goesOn = nextRound(timer, now)
			}
			if goesOn {
				restored = append(restored, timer)
			}
		}
		return t.store.ReplaceTimers(ctx, touched, restored)
	})
}

// guarded has the model ask once it has read outside text, since a page could wake the user at night, or let them oversleep.
func guarded(caller *act.Caller, plan act.Plan) act.Plan {
	if caller.Tainted && plan.Ask != nil {
		plan.Risk = act.Medium
	}
	return plan
}
