package clock

import (
	"slices"
	"strings"
	"time"

	"jarvis/internal/ability"
	"jarvis/internal/base/spoken"
)

// which is how a sentence says which timers it means.
type which struct {
	place, name, when string // "next", "pasta", "at 7 tomorrow" or "5 minutes"
	all               bool
}

// takeWhich takes all that is left of it.
func takeWhich(r *ability.Request, kind string) (w which) {
	if kind == countdown {
		for _, length := range takeLengths(r) {
			w.when = strings.TrimSpace(w.when + " " + spoken.Length(lengthOf(length)))
		}
	} else {
		_, w.when = r.TakeWhen()
	}
	isPlural := slices.ContainsFunc(r.Tokens, func(t spoken.Token) bool { return phrasing.Plurals[t.Word] == kind })
	for i, t := range r.Left() {
		isPlace := naming.First.Has(t.Word) || naming.Second.Has(t.Word) || naming.Newest.Has(t.Word)
		if isPlace && !isPlural && r.Words[i].Role != ability.Text && w.place == "" {
			r.Words[i].Taken, w.place = true, t.Word
		}
	}
	if w.name = takeName(r); isNoLabel(w.name) {
		w.name = ""
	}
	w.all = r.TakeWords(phrasing.Every) != "" || isPlural
	return w
}

// label is the tools' parameter for it.
func (w which) label() string {
	label := strings.ToLower(strings.Join(strings.Fields(w.place+" "+w.name+" "+w.when), " "))
	if label == "" && w.all {
		return "all"
	}
	return spoken.WithoutPossessives(label)
}

type cancelSlots struct {
	Kind  string `json:"kind"`
	Label string `json:"label,omitempty"`
}

func fillCancel(kind string) ability.Filler {
	return func(r *ability.Request) (ability.Command, bool) {
		return ability.Calling(kind+".cancel", "cancel_timer", cancelSlots{Kind: kind, Label: takeWhich(r, kind).label()}), true
	}
}

type listSlots struct {
	Day   string `json:"day,omitempty"`
	Kind  string `json:"kind"`
	Label string `json:"label,omitempty"`
}

func fillTimerQuery(r *ability.Request) (ability.Command, bool) {
	w := takeWhich(r, countdown)
	w.all = false
	return ability.Calling("timer.query", "list_timers", listSlots{Kind: countdown, Label: w.label()}), true
}

func fillList(kind string) ability.Filler {
	return func(r *ability.Request) (ability.Command, bool) {
		w := takeWhich(r, kind)
		slots := listSlots{Kind: kind, Day: w.when, Label: which{place: w.place, name: w.name}.label()}
		when, _ := spoken.ParseWhen(w.when, r.Now())
		_, _, timed := when.Hours()
		if day, named := when.Day(r.Now()); named && !timed && !when.Recurs() {
			slots.Day = day.Format(time.DateOnly)
		}
		c := ability.Calling(kind+".list", "list_timers", slots)
		c.Follow = askedAgain(fillList(kind), r.Now)
		return c, true
	}
}

// isBeforeNoun reports whether the word at a place is "timer" or the like, or an "of" that leads to it.
func isBeforeNoun(r *ability.Request, at int) bool {
	at += phrasing.Of.Leading(r.Tokens[at:])
	if at < len(r.Tokens) && !r.Words[at].Idle && !phrasing.Nouns.Has(r.Tokens[at].Word) { // "the 5 minute tea timer"
		at++
	}
	return at < len(r.Tokens) && phrasing.Nouns.Has(r.Tokens[at].Word)
}
