package calendar

import (
	"context"
	"slices"
	"strings"
	"time"

	"jarvis/act"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/listing"
	"jarvis/internal/base/spoken"
	"jarvis/internal/base/wall"
)

// which is some of the events.
type which struct {
	Title string `json:"title,omitempty" max:"200"`
	When  string `json:"when,omitempty" max:"100"` // in words, or "next"
}

const next = "next"

// onMyClock makes a moment of a civil time.
func onMyClock(c, now time.Time) time.Time {
	return time.Date(c.Year(), c.Month(), c.Day(), c.Hour(), c.Minute(), c.Second(), 0, now.Location())
}

// span is a stretch of time.
type span struct{ from, to time.Time }

// spansOf reads some days, or some hours of them.
func spansOf(words string, now time.Time) (spans []span, err error) {
	when, isWhole := spoken.ParseWhen(words, now)
	if !isWhole || when.Impossible(now) {
		return nil, replies.Say("no_day").Text("when", words).Err()
	}
	dates := when.Dates(now)
	if dates == nil {
		dates = []time.Time{spoken.Civil(now).Truncate(wholeDay)}
	}
	first, last, isTimed := when.Hours()
	for _, day := range dates {
		if !isTimed {
			first, last = 0, 23
		}
		from, to := day.Add(time.Duration(first)*time.Hour), day.Add(time.Duration(last+1)*time.Hour)
		spans = append(spans, span{onMyClock(from, now), onMyClock(to, now)})
		if other := when.FitsHour(day.Add(time.Duration(first+12) * time.Hour)); isTimed && first == last && first < 12 && other {
			spans = append(spans, span{spans[len(spans)-1].from.Add(12 * time.Hour), spans[len(spans)-1].to.Add(12 * time.Hour)})
		}
	}
	return spans, nil
}

func stems(text string) (all []string) {
	for _, t := range spoken.Tokenise(spoken.WithoutPossessives(text)).Tokens {
		if !phrasing.Little.Has(t.Word) {
			all = append(all, strings.TrimSuffix(t.Word, "s"))
		}
	}
	return all
}

// titled keeps the events that have all of some words. "My dentist appointment" may be called just "Dentist".
func titled(all []entry, title string) []entry {
	words := slices.DeleteFunc(stems(title), phrasing.Kinds.Has)
	if len(words) == 0 {
		return all
	}
	verdicts := map[string]bool{}
	return slices.DeleteFunc(all, func(e entry) bool {
		if _, isKnown := verdicts[e.Title]; !isKnown {
			own := stems(e.Title)
			verdicts[e.Title] = slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(own, word) })
		}
		return verdicts[e.Title]
	})
}

// find gives the events that are meant. With no days it gives those of the nearest stretch that has any, unless all are wanted.
func (d *diary) find(ctx context.Context, w which, wantsAll bool) (found []entry, caveat lang.Phrase, err error) {
	now := wall.Now()
	tries := [][]span{{{now, now.AddDate(0, 0, 7)}}, {{now, now.AddDate(0, 0, 60)}}, {{now, now.AddDate(0, 0, daysAhead)}}}
	if w.When != "" && w.When != next {
		spans, err := spansOf(w.When, now)
		if err != nil {
			return nil, nil, err
		}
		tries = [][]span{spans}
	} else if wantsAll {
		tries = tries[2:]
	}
	for _, spans := range tries {
		all, caveats, troubles := d.between(ctx, spans[0].from, spans[len(spans)-1].to)
		for _, trouble := range troubles {
			caveats = append(caveats, lang.Sentence(lang.Explain(trouble)))
		}
		caveat = lang.Join(" ", caveats...)
		found = titled(slices.DeleteFunc(all, func(e entry) bool {
			hasBegun := w.When == next && e.Start.Before(now)
			return hasBegun || !slices.ContainsFunc(spans, func(s span) bool { return e.Overlaps(s.from, s.to) })
		}), w.Title)
		if len(found) > 0 || troubles != nil {
			break
		}
	}
	if w.When == next {
		found = found[:min(1, len(found))]
	}
	return found, caveat, nil
}

// dayOf names a day as nearly as is clear.
func dayOf(at, now time.Time) lang.Phrase {
	switch ahead := spoken.Civil(at).Truncate(wholeDay).Sub(spoken.Civil(now).Truncate(wholeDay)) / wholeDay; {
	case ahead == 0:
		return replies.Say("day.today")
	case ahead == 1:
		return replies.Say("day.tomorrow")
	case ahead > 1 && ahead < 7:
		return replies.Say("day.weekday").With("weekday", lang.Weekday(at.Weekday()))
	}
	return replies.Say("day.date").With("weekday", lang.Weekday(at.Weekday())).With("date", lang.Day(at))
}

func (e entry) when(now time.Time) lang.Phrase {
	start := e.Start.In(now.Location())
	if e.IsWholeDay {
		return dayOf(start, now)
	}
	return replies.Say("day.at").With("day", dayOf(start, now)).With("time", lang.Clock(start))
}

func (e entry) named(now time.Time) lang.Phrase {
	var title lang.Phrase = lang.Text(act.Shorten(e.Title, 100))
	if e.Title == "" {
		title = replies.Say("untitled")
	}
	return replies.Say("event").With("title", title).With("when", e.when(now))
}

func namesOf(all []entry, most int) lang.Phrase {
	names, now := make([]lang.Phrase, len(all)), wall.Now()
	for i, e := range all[:min(len(all), most+1)] {
		names[i] = e.named(now)
		if len(all) == 1 && e.Place != "" {
			names[i] = replies.Say("in_place").With("event", names[i]).Text("place", act.Shorten(e.Place, 100))
		}
	}
	return lang.Some(names, most)
}

func (w which) nothing() *lang.Message {
	if isTelling(w.Title) {
		return replies.Say("none.titled").Text("title", w.Title)
	} else if w.When != "" && w.When != next {
		return replies.Say("none.then")
	}
	return replies.Say("none.ahead")
}

func (d *diary) list() act.Tool {
	const mostSaid, mostWritten = 5, 30
	return act.New(act.Spec[which]{
		Name: "list_events", Description: "the calendar's events",
		Traits: act.Traits{Reads: true, Outside: true, Answers: true, Subtle: []string{"title"}},
		Run: func(ctx context.Context, w which) (act.Result, error) {
			found, caveat, err := d.find(ctx, w, false)
			if len(found) == 0 {
				return act.Result{Reply: lang.Join(" ", lang.Sentence(w.nothing()), caveat)}, err
			}
			told := func(most int) lang.Phrase {
				return lang.Join(" ", replies.Say("has").With("events", namesOf(found, most)), caveat)
			}
			return act.Result{Reply: told(mostSaid), Text: told(mostWritten).In(lang.English)}, nil
		},
	})
}

func (d *diary) week(ctx context.Context) []listing.Section {
	const mostShown = 100
	now := wall.Now()
	all, _, troubles := d.between(ctx, now, now.AddDate(0, 0, 7))
	section := listing.Section{Title: "The week's events", Empty: "None. Try “put lunch with Sam in my calendar for Friday at one”."}
	for _, trouble := range troubles {
		section.Rows = append(section.Rows, listing.Row{Text: act.Sentence(trouble.Error())})
	}
	for _, e := range all[:min(len(all), mostShown)] {
		section.Rows = append(section.Rows, listing.Row{Text: e.Title, Detail: e.when(now).In(lang.English)})
	}
	return []listing.Section{section}
}
