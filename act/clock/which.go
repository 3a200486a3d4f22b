package clock

import (
	"slices"
	"time"

	"jarvis/act"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
	"jarvis/internal/base/store"
)

// mostNamed is how many are named when it is not clear which is meant.
const mostNamed = 5

var naming = lang.MergeFrom[struct{ Idle lang.List }](texts, "naming")

func tokenise(text string) spoken.Sentence { return spoken.Tokenise(spoken.WithoutPossessives(text)) }

// target is a timer that a label names, with the part of it that is meant if that is not the whole.
type target struct {
	store.Timer
	day  time.Time   // one day of a repeat
	days spoken.Days // some of its weekdays, for good
}

// called returns the timers that a label names: by their length, by their time, or by words of their own label.
func called(timers []store.Timer, label string, now time.Time) (targets []target) {
	isIdle := func(t spoken.Token) bool { return slices.Contains(naming.Idle.Items, t.Word) }
	tokens := slices.DeleteFunc(tokenise(label).Tokens, isIdle)
	seconds, isLength := spoken.ParseDuration(tokens)
	when, used := spoken.FindWhen(tokens, now)
	rest := unused(tokens, used)
	hasOneTime := !slices.Contains(spoken.MarkTimes(rest, now), true)
	for _, timer := range timers {
		own := spoken.Words(spoken.Joined(tokenise(timer.Label).Tokens))
		hasLength := isLength && timer.Length == time.Duration(seconds)*time.Second
		if hasLength || own.Leading(tokens) == len(tokens) {
			targets = append(targets, target{Timer: timer})
			continue
		}
		// What the user calls an alarm that has no label cannot speak against it.
		agrees := own.Leading(rest) == len(rest) || (timer.Label == "" && hasOneTime)
		if t, fits := ringingAt(timer, when, now); fits && agrees {
			targets = append(targets, t)
		}
	}
	return targets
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
	due := civilDue(timer, now)
	day, dated := when.Day(now)
	switch days := when.EveryWeek(); {
	case days != 0:
		if timer.Repeat.Days&^days != 0 {
			t.days = timer.Repeat.Days & days
		}
		return t, timer.Repeat.Days&days != 0 && when.FitsHour(due)
	case !dated || !repeats(timer):
		return t, when.Fits(due, now)
	case when.Weekday() && day.Before(due.Truncate(wholeDay)) && day.Equal(spoken.Civil(now).Truncate(wholeDay)): // today's has rung
		day = day.AddDate(0, 0, 7)
	}
	t.day = day
	return t, ringsOn(timer, day, now) && when.FitsHour(due)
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
