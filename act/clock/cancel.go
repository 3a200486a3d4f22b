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

type cancelParams struct {
	Label string `json:"label,omitempty" max:"200"`
	Kind  string `json:"kind,omitempty" enum:"timer,alarm,reminder"`
}

// cancelling is one request to cancel, with the timers of its kind.
type cancelling struct {
	*Timers
	caller *act.Caller
	kind   string
	label  string
	all    bool
	at     time.Time
	timers []store.Timer
}

func (t *Timers) planCancel(ctx context.Context, caller *act.Caller, p cancelParams) (act.Plan, error) {
	plan, err := look(ctx, t, func(now time.Time, timers []store.Timer) (act.Plan, error) {
		c := cancelling{Timers: t, caller: caller, kind: p.Kind, label: strings.TrimSpace(p.Label), at: now, timers: ofKind(timers, p.Kind)}
		if strings.EqualFold(c.label, "all") {
			c.label, c.all = "", true
		}
		return c.plan()
	})
	return guarded(caller, plan), err
}

func (c cancelling) plan() (act.Plan, error) {
	targets := c.called(c.label)
	if pick := c.caller.Picked(); pick != 0 {
		return c.picked(pick, targets)
	}
	// "Turn off the alarm" means the ringing, and must not cost the user tomorrow's.
	rung := called(ofKind(c.justRung(c.at, c.timers), c.kind), c.label, c.at)
	several := c.all || meansSeveral(c.caller.Words)
	if !several {
		targets = slices.DeleteFunc(targets, func(t target) bool {
			return !t.Ringing && slices.ContainsFunc(rung, func(r target) bool { return r.Series == t.Series })
		})
	}
	switch {
	case len(targets) == 0 && len(rung) > 0: // the key has ended it already
		return c.dismissing(nil), nil
	case len(c.timers) == 0:
		return act.Plan{Run: func(context.Context) (act.Result, error) { return act.Result{Reply: noneOf(c.kind)}, nil }}, nil
	case len(targets) == 0:
		return act.Plan{}, whichOf(c.timers, c.at)
	case len(targets) > 1 && !several:
		return act.Plan{}, whichOf(timersOf(targets), c.at)
	case len(targets) == 1 && targets[0].Ringing:
		return c.dismissing(timersOf(targets)), nil
	}
	plan := c.removing(targets, c.at)
	if len(rung) > 0 && !several {
		plan.Ask, plan.Confirm = lang.Join(" ", lang.Sentence(replies.Say("cancel.rung").With("name", name(rung[0].Timer, c.at))), plan.Ask), true
	}
	if len(targets) > 1 && c.caller.Model && !meansSeveral(c.caller.Words) {
		plan.Confirm = true
	}
	return plan, nil
}

// called takes "skip my alarm" and "cancel the next alarm" to leave the rest of a repeat alone.
func (c cancelling) called(label string) []target {
	targets := called(c.timers, label, c.at)
	if !phrasing.OneRound.In(tokenise(c.caller.Words).Tokens) {
		return targets
	}
	for i, t := range targets {
		if repeats(t.Timer) && t.dates == nil && t.days == 0 {
			targets[i].dates = []time.Time{civilDue(t.Timer, c.at).Truncate(wholeDay)}
		}
	}
	return targets
}

// picked does what the answer to "which one?" has chosen.
func (c cancelling) picked(pick int64, targets []target) (act.Plan, error) {
	targets = append(targets, c.called("")...) // if the label fitted none, all were offered
	i := slices.IndexFunc(targets, func(t target) bool { return pickOf(t.Timer) == pick })
	switch {
	case pick < 0: // the key for the answer may have ended it already
		return c.dismissing(keep(c.timers, func(timer store.Timer) bool { return pickOf(timer) == pick })), nil
	case i < 0:
		return act.Plan{}, replies.Say("cancel.gone").Err()
	}
	return c.removing(targets[i:i+1], c.at), nil
}

func timersOf(targets []target) (timers []store.Timer) {
	for _, t := range targets {
		timers = append(timers, t.Timer)
	}
	return timers
}

func (t *Timers) dismissing(ringing []store.Timer) act.Plan {
	return act.Plan{Ask: replies.Ask("cancel.ask_dismiss"), Run: func(ctx context.Context) (act.Result, error) {
		return edit(ctx, t, func(now time.Time, _ []store.Timer) (act.Result, error) {
			err := t.dismiss(ctx, now, ringing)
			t.dismissed = nil
			return act.Result{Reply: replies.Say("ringing.dismissed")}, err
		})
	}}
}

// removing plans to take the targets away, in a way that undo takes back.
func (t *Timers) removing(targets []target, now time.Time) act.Plan {
	var parts []lang.Phrase
	for _, target := range targets {
		parts = append(parts, target.named(now, len(targets) > 1))
	}
	what := lang.Some(parts, mostNamed)
	reply := replies.Say("cancel.cancelled").With("what", what)
	if first := targets[0]; len(targets) == 1 && first.dates != nil && !first.isLast(now) {
		reply = replies.Say("cancel.skipped").With("name", name(first.Timer, now)).With("day", datesName(first.dates, now))
	}
	return act.Plan{
		Ask:     replies.Ask("cancel.ask").With("what", what),
		Confirm: slices.ContainsFunc(targets, func(t target) bool { return t.days != 0 }), // "Mondays" sounds like "Monday's"
		Snapshot: func(context.Context) (*store.Change, error) {
			return t.reversible().Record(amendment{Before: timersOf(targets)}, nil)
		},
		Slight: true, // on a full disk, too, a user can be rid of an alarm
		Run: func(ctx context.Context) (act.Result, error) {
			return edit(ctx, t, func(now time.Time, timers []store.Timer) (act.Result, error) {
				return act.Result{Reply: lang.Sentence(reply)}, t.remove(ctx, now, timers, targets)
			})
		},
	}
}

func (t *Timers) remove(ctx context.Context, now time.Time, timers []store.Timer, targets []target) error {
	var deleted, changed []store.Timer
	for _, timer := range timers {
		i := slices.IndexFunc(targets, func(t target) bool { return t.Series == timer.Series && repeats(t.Timer) == repeats(timer) })
		if i < 0 {
			continue
		}
		if rest, goesOn := targets[i].restOf(timer, now); goesOn {
			changed = append(changed, rest)
		} else {
			deleted = append(deleted, timer)
		}
	}
	return t.store.ReplaceTimers(ctx, deleted, changed)
}

// restOf is what is left of a timer without the target.
func (t target) restOf(timer store.Timer, now time.Time) (rest store.Timer, goesOn bool) {
	switch {
	case t.days != 0:
		timer.Repeat.Days = cmp.Or(timer.Repeat.Days, spoken.EveryDay) &^ t.days
		if timer.Repeat.Unit == spoken.Daily && timer.Repeat.Every == 1 {
			timer.Repeat.Unit = spoken.Weekly
		}
	case t.dates != nil:
		timer.Skipped = slices.Concat(timer.Skipped, t.dates)
	default:
		return timer, false
	}
	return firstRound(timer, now)
}

func (t target) isLast(now time.Time) bool {
	_, goesOn := t.restOf(t.Timer, now)
	return !goesOn
}

// named gives its time too if it stands among others, which may have the same label.
func (t target) named(now time.Time, amongOthers bool) lang.Phrase {
	var whole lang.Phrase = replies.Say("name.the").With("name", name(t.Timer, now))
	if amongOthers {
		whole = inFull(t.Timer, now)
	}
	switch {
	case t.days != 0:
		return replies.Say("name.part").With("name", whole).With("when", replies.Say("every.days").With("days", weekdayNames(t.days)))
	case t.dates != nil:
		return replies.Say("name.part").With("name", whole).With("when", datesName(t.dates, now))
	}
	return whole
}

// Removal is the plan to delete one timer, ringing or not.
func (t *Timers) Removal(ctx context.Context, id int64) (act.Plan, error) {
	return look(ctx, t, func(now time.Time, timers []store.Timer) (act.Plan, error) {
		i := slices.IndexFunc(timers, func(timer store.Timer) bool { return timer.ID == id })
		if i < 0 {
			return act.Plan{Run: func(context.Context) (act.Result, error) { return act.Result{}, nil }}, nil
		}
		return t.removing([]target{{Timer: timers[i]}}, now), nil
	})
}

// Remove deletes one timer, ringing or not, with no way back.
func (t *Timers) Remove(ctx context.Context, id int64) error {
	return t.change(ctx, func(time.Time, []store.Timer) error { return t.store.DeleteTimer(ctx, id) })
}
