package calendar

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"jarvis/act"
	"jarvis/act/calendar/ics"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
	"jarvis/internal/base/wall"
)

type addParams struct {
	Title   string `json:"title" max:"200"`
	At      string `json:"at" max:"200"`
	Minutes int    `json:"minutes,omitempty" min:"1" max:"525600"`
}

func (d *diary) add() act.Tool {
	return act.New(act.Spec[addParams]{
		Name: "add_event", Description: `put an event in the calendar; at is like "Friday 3 pm"`, Risk: act.Medium,
		Traits: act.Traits{Does: act.Saves | act.Sets, Undo: d.files.Undoers(), Tells: true, Subtle: []string{"minutes"}},
		Plan:   d.planAdd,
	})
}

// schedulesOf reads when an event is. With no hour it takes whole days.
func schedulesOf(words string, now time.Time) (all []spoken.Schedule, isWholeDay bool, err error) {
	if at, err := time.Parse(time.RFC3339, words); err == nil {
		return []spoken.Schedule{{At: spoken.Civil(at.In(now.Location()))}}, false, nil
	}
	when, isWhole := spoken.ParseWhen(words, now)
	if _, _, isTimed := when.Hours(); !isTimed && !when.Waits() {
		lastMinute, _ := spoken.ParseWhen("11:59 pm", now)
		when, isWholeDay = when.With(lastMinute), true
	}
	all = when.Schedules(now)
	isTooOften := func(s spoken.Schedule) bool { return s.Repeat.Unit == spoken.Seconds }
	if !isWhole || when.Impossible(now) || all == nil || slices.ContainsFunc(all, isTooOften) {
		return nil, false, replies.Say("no_day").Text("when", words).Err()
	}
	return all, isWholeDay, nil
}

func (d *diary) planAdd(_ context.Context, _ *act.Caller, p addParams) (act.Plan, error) {
	now := wall.Now()
	schedules, isWholeDay, err := schedulesOf(p.At, now)
	path, refusal := d.ownPath()
	if err = cmp.Or(err, refusal, act.CheckNoPassword(p.Title)); err != nil {
		return act.Plan{}, err
	}
	var names []lang.Phrase
	plan, err := d.files.Change(path, func(text string) (_ string, _ lang.Phrase, err error) {
		for _, s := range schedules {
			e := ics.Event{Title: strings.TrimSpace(p.Title), Start: onMyClock(s.At, now), IsWholeDay: isWholeDay}
			e.End = e.Start.Add(time.Duration(cmp.Or(p.Minutes, 60)) * time.Minute)
			if isWholeDay {
				e.Start = onMyClock(s.At.Truncate(wholeDay), now)
				e.End = e.Start.AddDate(0, 0, max(1, p.Minutes/(24*60)))
			}
			repeat, _ := s.Repeat.MarshalText() // it has come from the parser
			if text, err = ics.With(text, e, string(repeat), s.Skipped); err != nil {
				return "", nil, replies.Say("unreadable").Text("name", path.Name()).Because(err).Err()
			}
			if names = append(names, entry{Event: e}.named(now)); len(repeat) > 0 {
				names[len(names)-1] = replies.Say("repeating").With("event", names[len(names)-1]).Text("repeat", s.RepeatInWords())
			}
		}
		return text, replies.Say("added").With("events", lang.And(names...)), nil
	})
	plan.Ask = replies.Ask("ask_add").With("events", lang.And(names...))
	return plan, err
}

func (d *diary) remove() act.Tool {
	return act.New(act.Spec[which]{
		Name: "remove_event", Description: `take an event, or "all", out of the calendar`, Risk: act.Medium,
		Traits: act.Traits{Does: act.Removes, Undo: d.files.Undoers(), Tells: true, Outside: true},
		Plan:   d.planRemove,
	})
}

func (e entry) pick() int64 { return act.PickOf(e.UID, e.Title, e.Start.UTC().String()) }

// firstOfEach keeps one occurrence of each series.
func firstOfEach(all []entry) []entry {
	seen := map[string]bool{}
	return slices.DeleteFunc(all, func(e entry) bool {
		defer func() { seen[e.UID] = e.UID != "" }()
		return seen[e.UID]
	})
}

const mostOffered = 4

// meant finds what is to be removed. All that fit are meant only if the title begins with "all".
func (d *diary) meant(ctx context.Context, caller *act.Caller, w which) ([]entry, error) {
	first, rest, _ := strings.Cut(w.Title, " ")
	wantsAll := phrasing.Everything.Has(strings.ToLower(first))
	if wantsAll {
		w.Title = rest
	}
	found, _, err := d.find(ctx, w, true)
	if err != nil || len(found) == 0 {
		return nil, cmp.Or(err, w.nothing().Err())
	}
	if w.When == "" {
		found = firstOfEach(found)
	}
	if i := slices.IndexFunc(found, func(e entry) bool { return e.pick() == caller.Picked() }); i >= 0 {
		found = found[i : i+1]
	}
	own := slices.DeleteFunc(slices.Clone(found), func(e entry) bool { return !e.isOwn })
	switch {
	case len(own) == 0:
		return nil, act.Quoting(replies.Say("read_only").With("events", namesOf(found, mostOffered)).Err())
	case wantsAll || len(found) == 1:
		return own, nil
	}
	var choices []act.Choice
	var names []lang.Phrase
	for _, e := range found[:min(len(found), mostOffered)] {
		names = append(names, e.named(wall.Now()))
		choices = append(choices, act.Choice{Name: names[len(names)-1], Pick: e.pick()})
	}
	return nil, act.Quoting(act.Which(replies.Ask("which").With("events", lang.Or(names...)), choices))
}

func (d *diary) planRemove(ctx context.Context, caller *act.Caller, w which) (act.Plan, error) {
	found, err := d.meant(ctx, caller, w)
	path, refusal := d.ownPath()
	if err = cmp.Or(err, refusal); err != nil {
		return act.Plan{}, err
	}
	var events []ics.Event
	for _, e := range found {
		events = append(events, e.Event)
	}
	wholly, names := w.When == "", namesOf(found, mostOffered)
	if wholly && found[0].Repeats {
		names = replies.Say("with_repeats").With("events", names)
	}
	plan, err := d.files.Change(path, func(text string) (string, lang.Phrase, error) {
		return ics.Without(text, events, wholly, wall.Now().Location()), replies.Say("removed").With("events", names), nil
	})
	plan.Ask = replies.Ask("ask_remove").With("events", names)
	plan.Confirm = len(found) > 1 || (wholly && found[0].Repeats) || (!isTelling(w.Title) && caller.Picked() == 0)
	return plan, err
}

// isTelling reports whether a title says more than "the meeting" does.
func isTelling(title string) bool {
	return slices.ContainsFunc(stems(title), func(word string) bool { return !phrasing.Kinds.Has(word) && !phrasing.Everything.Has(word) })
}
