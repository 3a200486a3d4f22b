package clock

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"jarvis/internal/ability"
	"jarvis/internal/ability/slot"
	"jarvis/internal/base/spoken"
)

// labelOf returns the one or two words before "timer", or those after "called".
func labelOf(tokens []spoken.Token) string {
	isLabel := func(t spoken.Token) bool {
		return !phrasing.NotLabels.Has(t.Word) && slot.FitsAName(t) && !slot.IsCount(t)
	}
	if i := phrasing.Called.Index(tokens); i >= 0 {
		return spoken.Joined(slices.DeleteFunc(slices.Clone(tokens[i+1:]), func(t spoken.Token) bool { return !isLabel(t) }))
	}
	end := max(0, phrasing.Nouns.Index(tokens))
	for end > 0 && phrasing.Of.Has(tokens[end-1].Word) {
		end--
	}
	start := end
	for start > max(0, end-2) && isLabel(tokens[start-1]) {
		start--
	}
	if start == 0 && end > 1 { // the first word of a sentence is its verb
		start++
	}
	return spoken.Joined(tokens[start:end])
}

type timerSlots struct {
	Label   string          `json:"label,omitempty"`
	Seconds json.RawMessage `json:"seconds"`
}

func fillTimer(s spoken.Sentence, now func() time.Time) (ability.Command, bool) {
	lengths, rest := slot.Duration.Find(s)
	if len(lengths) > 1 {
		return ability.Command{}, false
	}
	timer := timerSlots{Label: labelOf(rest)}
	if len(lengths) == 1 {
		return timer.lasting(lengths[0]), true
	}
	when, _ := spoken.FindWhen(s.Tokens, now())
	if when.HasClock() && !slot.IsCount(s.Tokens[len(s.Tokens)-1]) {
		return note{now: now, intent: timerIntent, when: when, text: timer.Label}.command(), true
	}
	return ability.Asking(timerIntent, replies.Ask("ask.how_long"), timer.withLength), true
}

func (t timerSlots) lasting(seconds json.RawMessage) ability.Command {
	t.Seconds = seconds
	return ability.Calling(timerIntent, "set_timer", t)
}

func (t timerSlots) withLength(text string) (ability.Command, bool) {
	answer := spoken.Tokenise(text)
	if _, bare := spoken.ParseNumber(answer.Tokens); bare {
		answer = spoken.Tokenise(text + " minutes")
	}
	lengths, rest := slot.Duration.Find(answer)
	if len(lengths) != 1 || !slot.IsPadding(rest...) {
		return ability.Command{}, false
	}
	return t.lasting(lengths[0]), true
}

type cancelSlots struct {
	Kind  string `json:"kind"`
	Label string `json:"label,omitempty"`
}

func fillCancel(kind string) ability.Filler {
	return func(s spoken.Sentence, now func() time.Time) (ability.Command, bool) {
		if phrasing.Except.In(s.Tokens) {
			return ability.Command{}, false
		}
		label := strings.ToLower(fillWhich(tokenise(s.Text), kind, now()))
		return ability.Calling(kind+".cancel", "cancel_timer", cancelSlots{Kind: kind, Label: label}), true
	}
}

// fillWhich says which one is meant: by its length, its time or its label, or "all".
func fillWhich(s spoken.Sentence, kind string, now time.Time) string {
	lengths, rest := slot.Duration.Find(s)
	used := spoken.MarkTimes(s.Tokens, now)
	var when []spoken.Token
	for i, t := range s.Tokens {
		if used[i] {
			when = append(when, t)
		}
	}
	label := labelOf(rest)
	plural := slices.ContainsFunc(rest, func(t spoken.Token) bool { return phrasing.Plurals[t.Word] == kind })
	var seconds time.Duration
	switch {
	case len(lengths) > 0 && json.Unmarshal(lengths[0], &seconds) == nil:
		return spoken.Length(seconds * time.Second)
	case len(when) > 0:
		return withSubject(s, used, when)
	case plural || phrasing.Every.In(rest):
		return cmp.Or(label, "all")
	}
	return cmp.Or(label, subject(s, used, phrasing.Nouns, false))
}

// withSubject gives the time, after what the thing is about if that stands elsewhere: "the pills reminder for Monday".
func withSubject(s spoken.Sentence, used []bool, when []spoken.Token) string {
	at := s.Text[when[0].Start:when[len(when)-1].End]
	about := cmp.Or(labelOf(unused(s.Tokens, used)), subject(s, used, phrasing.Nouns, false))
	if strings.Contains(strings.ToLower(at), strings.ToLower(about)) {
		return at
	}
	return about + " " + at
}

type listSlots struct {
	Day  string `json:"day,omitempty"`
	Kind string `json:"kind"`
}

func fillList(kind string) ability.Filler {
	return func(s spoken.Sentence, now func() time.Time) (ability.Command, bool) {
		slots := listSlots{Kind: kind}
		when, _ := spoken.FindWhen(s.Tokens, now())
		if day, named := when.Day(now()); named {
			slots.Day = day.Format(time.DateOnly)
		}
		return ability.Calling(kind+".list", "list_timers", slots), true
	}
}
