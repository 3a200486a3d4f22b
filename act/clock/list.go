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
	Kind string `json:"kind,omitempty" enum:"timer,alarm,reminder"`
	Day  string `json:"day,omitempty" max:"50"`
}

func (t *Timers) list(ctx context.Context, p listParams) (act.Result, error) {
	return look(ctx, t, func(now time.Time, timers []store.Timer) (act.Result, error) {
		timers, empty := ofKind(timers, p.Kind), noneOf(p.Kind)
		if p.Day != "" {
			day, err := readDay(p.Day, now)
			if err != nil {
				return act.Result{}, err
			}
			timers = keep(timers, func(timer store.Timer) bool { return ringsOn(timer, day, now) })
			empty = lang.Sentence(replies.Say("none.on_day").With("day", dayName(day, now)))
		}
		if len(timers) == 0 {
			return act.Result{Reply: empty}, nil
		}
		return statuses(timers, now), nil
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

// readDay reads a day as ISO 8601 or as words.
func readDay(text string, now time.Time) (time.Time, error) {
	if day, err := time.Parse(time.DateOnly, text); err == nil {
		return day, nil
	}
	when, _ := spoken.FindWhen(spoken.Tokenise(text).Tokens, now)
	day, _ := when.Day(now)
	if day.IsZero() {
		return day, replies.Say("list.no_day").Text("day", strconv.Quote(text)).Err()
	}
	return day, nil
}
