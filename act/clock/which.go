package clock

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"jarvis/act"
	"jarvis/internal/ability/slot"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
	"jarvis/internal/base/store"
)

// mostNamed is how many are named when it is not clear which is meant.
const mostNamed = 5

// The keys are explained in naming.en.toml.
var naming = lang.MergeFrom[struct {
	Idle, First, Second, Newest slot.Words
	Endings                     lang.List
}](texts, "naming")

func tokenise(text string) spoken.Sentence { return spoken.Tokenise(spoken.WithoutPossessives(text)) }

// target is a timer that a label names, with the part of it that is meant if that is not the whole.
type target struct {
	store.Timer
	dates []time.Time // some days of a repeat
	days  spoken.Days // some of its weekdays, for good
}

// called returns the timers that a label names: by their length, their time, words of their own label, or their place.
func called(timers []store.Timer, label string, now time.Time) []target {
	tokens := tokenise(label).Tokens
	targets := described(timers, tokens, now)
	if len(targets) > 0 || len(tokens) == 0 {
		return targets
	}
	targets = described(timers, tokens[1:], now)
	switch place := tokens[0].Word; {
	case naming.First.Has(place) && len(targets) > 0:
		return targets[:1]
	case naming.Second.Has(place) && len(targets) > 1:
		return targets[1:2]
	case naming.Newest.Has(place) && len(targets) > 0:
		return []target{slices.MaxFunc(targets, func(a, b target) int { return cmp.Compare(a.age(), b.age()) })}
	}
	return nil
}

// age orders timers by when they were set. A round that rings has a new id, and was not set anew.
func (t target) age() int64 {
	if t.Ringing {
		return 0
	}
	return t.ID
}

func described(timers []store.Timer, tokens []spoken.Token, now time.Time) (targets []target) {
	when, used := spoken.ReadWhen(tokens, now)
	words, rest := telling(tokens), telling(unused(tokens, used))
	seconds, isLength := spoken.ParseDuration(tokens[naming.Idle.Leading(tokens):])
	hasOneTime := !slices.Contains(spoken.MarkTimes(rest, now), true)
	for _, timer := range timers {
		hasLength := isLength && timer.Length == time.Duration(seconds)*time.Second
		if hasLength || holds(timer.Label, words) {
			targets = append(targets, target{Timer: timer})
			continue
		}
		// What the user calls an alarm that has no label cannot speak against it.
		agrees := holds(timer.Label, rest) || (timer.Label == "" && hasOneTime)
		if t, fits := ringingAt(timer, when, now); fits && agrees {
			targets = append(targets, t)
		}
	}
	return targets
}

// telling leaves out the words that tell no timer from another.
func telling(tokens []spoken.Token) []spoken.Token {
	return slices.DeleteFunc(slices.Clone(tokens), func(t spoken.Token) bool { return naming.Idle.Has(t.Word) })
}

// holds reports whether a label has each of the words, in one form or another: "watering" is in "water the plants".
func holds(label string, words []spoken.Token) bool {
	own := spoken.Set{}
	for _, t := range tokenise(label).Tokens {
		own[stem(t)] = true
	}
	return !slices.ContainsFunc(words, func(t spoken.Token) bool { return !own[stem(t)] })
}

func stem(t spoken.Token) string {
	const shortest = 3
	for _, ending := range naming.Endings.Items {
		if rest, has := strings.CutSuffix(t.Folded, ending); has && len(rest) >= shortest {
			return rest
		}
	}
	return t.Folded
}

func unused(tokens []spoken.Token, used []bool) (rest []spoken.Token) {
	for i, token := range tokens {
		if !used[i] {
			rest = append(rest, token)
		}
	}
	return rest
}

// ringingAt finds the part of a timer that rings at a time.
func ringingAt(timer store.Timer, when spoken.When, now time.Time) (t target, fits bool) {
	t.Timer = timer
	due, dates := civilDue(timer, now), when.Dates(now)
	own := timer.Repeat.Days
	if timer.Repeat.Unit == spoken.Daily {
		own = cmp.Or(own, spoken.EveryDay)
	}
	switch days := when.EveryWeek(); {
	case days != 0:
		if own&^days != 0 {
			t.days = own & days
		}
		return t, own&days != 0 && when.FitsHour(due)
	case when.Recurs() && dates == nil:
		return t, repeats(timer) && when.FitsHour(due)
	case dates == nil || !repeats(timer):
		return t, when.Fits(due, now)
	case when.Weekday() && dates[0].Before(due.Truncate(wholeDay)) && dates[0].Equal(spoken.Civil(now).Truncate(wholeDay)):
		dates[0] = dates[0].AddDate(0, 0, 7) // today's has rung
	}
	t.dates = slices.DeleteFunc(dates, func(day time.Time) bool { return !ringsOn(timer, day, now) })
	return t, len(t.dates) > 0 && when.FitsHour(due)
}

// meansSeveral reports whether the user has spoken of more than one: "all", "both", "my alarms".
func meansSeveral(words string) bool {
	tokens := tokenise(words).Tokens
	isPlural := func(t spoken.Token) bool { return phrasing.Plurals[t.Word] != "" }
	_, saysWhen := spoken.FindWhen(tokens, time.Now()) // "every Monday" is no "every alarm"
	for i, t := range tokens {
		if isPlural(t) || (phrasing.Every.Has(t.Word) && !saysWhen[i]) {
			return true
		}
	}
	return false
}

// inFull names a timer so that it can be told from another of the same label.
func inFull(timer store.Timer, now time.Time) lang.Phrase {
	named := replies.Say("name.the").With("name", name(timer, now))
	switch {
	case timer.Ringing:
		return replies.Say("name.ringing").With("name", named)
	case timer.Label == "":
		return named
	}
	return about(replies.Say("name.in_full."+timer.Kind), timer, now).With("name", named)
}

func whichOf(timers []store.Timer, now time.Time) error {
	var names []lang.Phrase
	var choices []act.Choice
	for _, timer := range timers {
		names = append(names, inFull(timer, now))
		choices = append(choices, act.Choice{Name: inFull(timer, now), Pick: pickOf(timer)})
	}
	return act.Which(replies.Ask("ask.which").With("timers", lang.Some(names, mostNamed)), choices)
}

// pickOf tells a ringing round from the series that goes on.
func pickOf(timer store.Timer) int64 {
	if timer.Ringing {
		return -timer.Series
	}
	return timer.Series
}
