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

type timerParams struct {
	Seconds int    `json:"seconds" min:"1" max:"31536000"`
	Label   string `json:"label,omitempty" max:"100"`
}

func (t *Timers) setTimer(ctx context.Context, p timerParams) (act.Result, error) {
	return t.add(ctx, func(now time.Time) ([]store.Timer, error) {
		length := time.Duration(p.Seconds) * time.Second
		return []store.Timer{{Kind: countdown, Label: strings.TrimSpace(p.Label), Length: length, Due: now.Add(length)}}, nil
	})
}

type reminderParams struct {
	At     string `json:"at" max:"200"`
	Text   string `json:"text,omitempty" max:"500"`
	Repeat string `json:"repeat,omitempty" max:"200"`
	Alarm  bool   `json:"alarm,omitempty"` // an alarm that has a text
}

func (t *Timers) planReminder(_ context.Context, caller *act.Caller, p reminderParams) (act.Plan, error) {
	if _, err := p.timers(t.now()); err != nil {
		return act.Plan{}, err
	}
	plan := act.Plan{Summary: "Set a reminder for " + p.At + "?", Detail: p.Text, Run: func(ctx context.Context) (act.Result, error) { return t.add(ctx, p.timers) }}
	if caller.Tainted { // it stores words that Jarvis will later say as its own
		plan.Risk = act.Medium
	}
	return plan, act.CheckNoPassword(p.Text)
}

func (p reminderParams) timers(now time.Time) ([]store.Timer, error) {
	schedules, err := p.schedules(now)
	var timers []store.Timer
	for _, s := range schedules {
		timer := store.Timer{Kind: reminder, Label: strings.TrimSpace(p.Text), Due: s.At, Civil: true, Repeat: s.Repeat, Until: s.Until}
		if p.Alarm || timer.Label == "" {
			timer.Kind = alarm
		}
		if s.After > 0 {
			timer.Due, timer.Civil = now.Add(s.After), false
		}
		switch {
		case left(timer, now) <= 0:
			return nil, fmt.Errorf("that time has passed: it was %s", moment(s.At, now))
		case s.Repeat.Seconds > 0 && s.Repeat.Seconds < 60:
			return nil, errors.New("it can repeat once a minute at most")
		}
		timers = append(timers, timer)
	}
	return timers, err
}

// schedules reads at as ISO 8601 or as words.
func (p reminderParams) schedules(now time.Time) ([]spoken.Schedule, error) {
	words := p.At
	if at, ok := parseISO(p.At, now); ok && p.Repeat == "" {
		return []spoken.Schedule{{At: at}}, nil
	} else if ok {
		words = at.Format("January 2 2006 at 3:04 PM")
	}
	tokens := spoken.Tokenise(words + " " + p.Repeat).Tokens
	when, used := spoken.FindWhen(tokens, now)
	schedules := when.Schedules(now)
	if len(schedules) == 0 || slices.Contains(used, false) {
		return nil, fmt.Errorf(`%q is not a time that Jarvis can read; write one like "2030-01-31T07:30", "tomorrow at 7 am", "in 20 minutes" or "every weekday at 9"`, strings.TrimSpace(p.At+" "+p.Repeat))
	}
	return schedules, nil
}

// parseISO returns a civil time.
func parseISO(text string, now time.Time) (time.Time, bool) {
	text = strings.Replace(strings.TrimSpace(text), " ", "T", 1)
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04Z07:00"} {
		if at, err := time.Parse(layout, text); err == nil {
			return spoken.Civil(at.In(now.Location())), true
		}
	}
	for _, layout := range []string{"2006-01-02T15:04:05", "2006-01-02T15:04"} {
		if at, err := time.Parse(layout, text); err == nil {
			return at, true
		}
	}
	return time.Time{}, false
}

func (t *Timers) add(ctx context.Context, build func(now time.Time) ([]store.Timer, error)) (act.Result, error) {
	return edit(ctx, t, func(now time.Time, stored []store.Timer) (act.Result, error) {
		timers, err := build(now)
		if err != nil {
			return act.Result{}, err
		} else if len(stored)+len(timers) > maxTimers {
			return act.Result{}, fmt.Errorf("there are %d timers, alarms and reminders already, which is the limit; cancel some first", len(stored))
		}
		if err := t.store.PutTimers(ctx, timers...); err != nil {
			return act.Result{}, fmt.Errorf("it could not be saved: %w", err)
		}
		var said []string
		for _, timer := range timers {
			said = append(said, confirmation(timer, now))
		}
		if !t.rings {
			said = append(said, "It needs Jarvis to be running to ring.")
		}
		return act.Result{Text: strings.Join(said, " ")}, nil
	})
}

const (
	usualSnooze = 600
	// afterDismissal is how long "snooze" and "turn off the alarm" still mean what rang, since the key has silenced it by then.
	afterDismissal = time.Minute
)

type snoozeParams struct {
	Seconds int `json:"seconds,omitempty" min:"1" max:"86400"`
}

func (t *Timers) snooze(ctx context.Context, p snoozeParams) (act.Result, error) {
	return edit(ctx, t, func(now time.Time, timers []store.Timer) (act.Result, error) {
		rung, wait := t.justRung(now, timers), time.Duration(cmp.Or(p.Seconds, usualSnooze))*time.Second
		if len(rung) == 0 {
			return act.Result{}, errors.New("nothing is ringing")
		}
		for i := range rung {
			rung[i].Due, rung[i].Civil, rung[i].Ringing = now.Add(wait), false, false
		}
		t.dismissed = nil
		return act.Result{Text: "Snoozed for " + spoken.Length(wait) + "."}, t.store.PutTimers(ctx, rung...)
	})
}

// justRung returns what is ringing, or else what was a moment ago.
func (t *Timers) justRung(now time.Time, timers []store.Timer) []store.Timer {
	ringing := slices.DeleteFunc(slices.Clone(timers), func(timer store.Timer) bool { return !timer.Ringing })
	if len(ringing) == 0 && now.Sub(t.dismissedAt) < afterDismissal {
		return t.dismissed
	}
	return ringing
}
