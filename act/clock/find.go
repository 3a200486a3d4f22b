package clock

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"jarvis/act"
	"jarvis/internal/base/spoken"
	"jarvis/internal/base/store"
)

func ofKind(timers []store.Timer, kind string) []store.Timer {
	return slices.DeleteFunc(slices.Clone(timers), func(timer store.Timer) bool { return kind != "" && timer.Kind != kind })
}

func none(kind string) act.Result {
	if kind == "" || kind == countdown {
		return act.Result{Text: "No timers are running."}
	}
	return act.Result{Text: "No " + kind + "s are set."}
}

type listParams struct {
	Kind string `json:"kind,omitempty" enum:"timer,alarm,reminder"`
	Day  string `json:"day,omitempty" max:"50"`
}

// mostSaid is how many are read aloud.
const mostSaid = 10

func (t *Timers) list(ctx context.Context, p listParams) (act.Result, error) {
	return look(ctx, t, func(now time.Time, timers []store.Timer) (act.Result, error) {
		timers, empty := ofKind(timers, p.Kind), none(p.Kind)
		if p.Day != "" {
			day, err := time.Parse(time.DateOnly, p.Day)
			if err != nil {
				when, _ := spoken.FindWhen(spoken.Tokenise(p.Day).Tokens, now)
				if day, _ = when.Day(now); day.IsZero() {
					return act.Result{}, fmt.Errorf(`%q is not a day; write one like "2030-01-31", "tomorrow" or "Friday"`, p.Day)
				}
			}
			timers = slices.DeleteFunc(timers, func(timer store.Timer) bool { return !ringsOn(timer, day, now) })
			empty.Text = "There are none " + dayName(day, now) + "."
		}
		if len(timers) == 0 {
			return empty, nil
		}
		var lines []string
		for _, timer := range timers {
			lines = append(lines, status(timer, now))
		}
		result := act.Result{Text: strings.Join(lines, " ")}
		if len(lines) > mostSaid {
			result.Say = fmt.Sprintf("%s There are %d more.", strings.Join(lines[:mostSaid], " "), len(lines)-mostSaid)
		}
		return result, nil
	})
}

func ringsOn(timer store.Timer, day, now time.Time) bool {
	due := civilDue(timer, now)
	if timer.Repeat != (spoken.Repeat{}) && due.Before(day) && (timer.Until.IsZero() || !day.After(timer.Until)) {
		due = timer.Repeat.Next(due, day.Add(-time.Second))
	}
	return due.Truncate(24 * time.Hour).Equal(day)
}

type cancelParams struct {
	Label string `json:"label,omitempty" max:"100"`
	Kind  string `json:"kind,omitempty" enum:"timer,alarm,reminder"`
}

func (t *Timers) cancel(ctx context.Context, p cancelParams) (act.Result, error) {
	return edit(ctx, t, func(now time.Time, timers []store.Timer) (act.Result, error) {
		label := strings.ToLower(strings.TrimSpace(p.Label))
		// "Turn off the alarm" means the ringing, and must not cost the user tomorrow's.
		if rung := t.justRung(now, timers); len(rung) > 0 && (label == "" || slices.ContainsFunc(rung, func(r store.Timer) bool { return isCalled(r, label, now) })) {
			err := t.dismiss(ctx, now, timers)
			t.dismissed = nil
			return act.Result{Text: "Dismissed."}, err
		}
		if timers = ofKind(timers, p.Kind); len(timers) == 0 {
			return none(p.Kind), nil
		}
		var chosen []store.Timer
		var names []string
		for _, timer := range timers {
			if label == "" || label == "all" || isCalled(timer, label, now) {
				chosen = append(chosen, timer)
			}
			names = append(names, "the "+name(timer, now))
		}
		if len(chosen) == 0 || (len(chosen) > 1 && label == "") {
			return act.Result{}, fmt.Errorf("which one? There is %s", act.Some(names, 5))
		}
		var err error
		noun := cmp.Or(p.Kind, chosen[0].Kind)
		for _, timer := range chosen {
			err = errors.Join(err, t.store.DeleteTimer(ctx, timer.ID))
		}
		return act.Result{Text: "Cancelled " + act.Count(len(chosen), noun) + "."}, err
	})
}

var namingWords = spoken.Words("the my a timer alarm reminder to about for")

// isCalled reports whether a label names a timer: by its length, by its time, or by words of its own label.
func isCalled(timer store.Timer, label string, now time.Time) bool {
	tokens := slices.DeleteFunc(spoken.Tokenise(label).Tokens, func(t spoken.Token) bool { return namingWords[t.Word] })
	if seconds, ok := spoken.ParseDuration(tokens); ok && timer.Length == time.Duration(seconds)*time.Second {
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
	_, err := edit(ctx, t, func(time.Time, []store.Timer) (struct{}, error) { return struct{}{}, t.store.DeleteTimer(ctx, id) })
	return err
}
