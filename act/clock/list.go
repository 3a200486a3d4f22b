package clock

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"jarvis/act"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
	"jarvis/internal/base/store"
)

// mostSaid is how many are read aloud.
const mostSaid = 10

type listParams struct {
	Kind  string `json:"kind,omitempty" enum:"timer,alarm,reminder"`
	Day   string `json:"day,omitempty" max:"100"`
	Label string `json:"label,omitempty" max:"100"`
}

func (t *Timers) list(ctx context.Context, p listParams) (act.Result, error) {
	return look(ctx, t, func(now time.Time, timers []store.Timer) (act.Result, error) {
		timers, empty := ofKind(timers, p.Kind), noneOf(p.Kind)
		if p.Day != "" {
			when, whole := spoken.ParseWhen(p.Day, now)
			if !whole || when.Impossible(now) {
				return act.Result{}, replies.Say("list.no_day").Text("day", strconv.Quote(p.Day)).Err()
			}
			timers = keep(timers, func(timer store.Timer) bool {
				_, fits := ringingAt(timer, when, now)
				return fits
			})
			empty = replies.Say("none.then")
			_, _, timed := when.Hours()
			if days := when.Dates(now); days != nil && !timed {
				empty = lang.Sentence(replies.Say("none.on_day").With("day", datesName(days, now)))
			}
		}
		if len(timers) == 0 {
			return act.Result{Reply: empty}, nil
		}
		if named := timersOf(called(timers, p.Label, now)); len(named) > 0 {
			return statuses(named, now), nil
		}
		others := statuses(timers, now)
		return act.Result{Reply: lang.Join(" ", replies.Say("none.called").Text("label", p.Label), others.Reply)}, nil
	})
}

// statuses gives the model all of them, and the user the first few.
func statuses(timers []store.Timer, now time.Time) act.Result {
	var lines []lang.Phrase
	for _, timer := range timers {
		lines = append(lines, status(timer, now))
	}
	all := lang.Join(" ", lines...)
	if len(lines) <= mostSaid {
		return act.Result{Reply: all}
	}
	first, more := lang.Join(" ", lines[:mostSaid]...), replies.Say("list.more").Int("rest", len(lines)-mostSaid)
	return act.Result{Text: all.In(lang.English), Reply: lang.Join(" ", first, more)}
}

func ofKind(timers []store.Timer, kind string) []store.Timer {
	return keep(timers, func(timer store.Timer) bool { return kind == "" || timer.Kind == kind })
}

func keep(timers []store.Timer, wanted func(store.Timer) bool) []store.Timer {
	return slices.DeleteFunc(slices.Clone(timers), func(timer store.Timer) bool { return !wanted(timer) })
}

func noneOf(kind string) lang.Phrase { return replies.Say("none." + cmp.Or(kind, countdown)) }
