package clock

import (
	"context"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"jarvis/act"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
	"jarvis/internal/base/store"
)

type timerParams struct {
	Seconds int    `json:"seconds" min:"1" max:"31536000"`
	Label   string `json:"label,omitempty" max:"100"`
}

func (t *Timers) planTimer(_ context.Context, caller *act.Caller, p timerParams) (act.Plan, error) {
	length := time.Duration(p.Seconds) * time.Second
	plan := t.setting(func(now time.Time) ([]store.Timer, error) {
		return []store.Timer{{Kind: countdown, Label: strings.TrimSpace(p.Label), Length: length, Due: now.Add(length)}}, nil
	})
	plan.Ask, plan.Detail = replies.Ask("set.confirm_timer").With("length", lang.Length(length)), p.Label
	return guarded(caller, plan), nil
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
	plan := t.setting(p.timers)
	plan.Ask, plan.Detail = replies.Ask("set.confirm").Text("at", p.At), p.Text
	return guarded(caller, plan), act.CheckNoPassword(p.Text)
}

func (p reminderParams) timers(now time.Time) ([]store.Timer, error) {
	schedules, err := p.schedules(now)
	if err != nil {
		return nil, err
	}
	kind := reminder
	if p.Alarm || strings.TrimSpace(p.Text) == "" {
		kind = alarm
	}
	return scheduled(store.Timer{Kind: kind, Label: strings.TrimSpace(p.Text)}, schedules, now)
}

// scheduled gives a copy of a timer to each schedule.
func scheduled(timer store.Timer, schedules []spoken.Schedule, now time.Time) (timers []store.Timer, _ error) {
	for _, s := range schedules {
		timer.Due, timer.Civil, timer.Repeat, timer.Skipped, timer.Ringing = s.At, true, s.Repeat, s.Skipped, false
		if s.After > 0 {
			timer.Due, timer.Civil = now.Add(s.After), false
		}
		switch {
		case left(timer, now) <= 0:
			return nil, replies.Say("set.passed").With("when", moment(s.At, now)).Err()
		case s.Repeat.Unit == spoken.Seconds && s.Repeat.Every < 60:
			return nil, replies.Say("set.too_often").Err()
		}
		timers = append(timers, timer)
	}
	return timers, nil
}

// schedules reads at as ISO 8601 or as words.
func (p reminderParams) schedules(now time.Time) ([]spoken.Schedule, error) {
	at, isISO := parseISO(p.At, now)
	if isISO && p.Repeat == "" {
		return []spoken.Schedule{{At: at}}, nil
	}
	words := strings.TrimSpace(p.At + " " + p.Repeat)
	when, whole := spoken.ParseWhen(words, now)
	if isISO {
		when, whole = spoken.ParseWhen(p.Repeat, now)
		when = when.From(at)
	}
	return schedulesOf(when, whole, words, now)
}

// schedulesOf says why there are none.
func schedulesOf(when spoken.When, whole bool, words string, now time.Time) ([]spoken.Schedule, error) {
	schedules := when.Schedules(now)
	switch {
	case when.Impossible(now):
		return nil, replies.Say("set.no_such_day").Text("at", words).Err()
	case len(schedules) == 0 || !whole:
		return nil, replies.Say("set.unreadable").Text("at", strconv.Quote(words)).Err()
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

// newSeries keeps clear of the ids, which the timers of earlier versions have for a series.
func newSeries() int64 { return 1<<32 + rand.Int64N(1<<52) }

// setting plans to add some timers. Their times are worked out when it runs, since a question may have come first.
func (t *Timers) setting(build func(now time.Time) ([]store.Timer, error)) act.Plan {
	first := newSeries()
	numbered := func(now time.Time) ([]store.Timer, error) {
		timers, err := build(now)
		for i := range timers {
			timers[i].Series = first + int64(i)
		}
		return timers, err
	}
	return act.Plan{
		Snapshot: func(context.Context) (*store.Change, error) {
			timers, err := numbered(t.now())
			if err != nil {
				return nil, err
			}
			return t.reversible().Record(amendment{Set: timers}, nil)
		},
		Slight: true, // if the store fails, storing the timer says so
		Run:    func(ctx context.Context) (act.Result, error) { return t.add(ctx, numbered) },
	}
}

func (t *Timers) add(ctx context.Context, build func(now time.Time) ([]store.Timer, error)) (act.Result, error) {
	return edit(ctx, t, func(now time.Time, stored []store.Timer) (act.Result, error) {
		timers, err := build(now)
		if err != nil {
			return act.Result{}, err
		}
		if len(stored)+len(timers) > maxTimers {
			return act.Result{}, replies.Say("set.too_many").Int("stored", len(stored)).Err()
		}
		if err := t.store.PutTimers(ctx, timers...); err != nil {
			return act.Result{}, replies.Say("set.not_saved").Because(err).Err()
		}
		var said []lang.Phrase
		for _, timer := range timers {
			said = append(said, confirmation(timer, now))
		}
		if !t.rings {
			said = append(said, replies.Say("set.not_running"))
		}
		return act.Result{Reply: lang.Join(" ", said...)}, nil
	})
}
