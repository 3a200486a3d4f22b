package main

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"jarvis/brain/reflex"
	"jarvis/internal/ability"
	"jarvis/internal/base/spoken"
)

// values are the parameters that hold a time, a length, a place or a text, in any of the tools.
type values struct {
	At, Repeat, Day, When, Place, Text, Label                         string
	Query, Title, Topic, From, To, Subject, Body, Item, List, Service string
	Items                                                             []string
	Seconds                                                           int
}

var measuredRoles = []ability.Role{ability.When, ability.Place, ability.Text}

func (r row) hasMeasuredSlots() bool {
	return slices.ContainsFunc(measuredRoles, func(role ability.Role) bool { return r.spans(role) != nil })
}

// slotFault gives a labelled slot that a command has not used whole, or nothing.
func (r row) slotFault(c reflex.Command, now time.Time) string {
	var used []values
	for _, call := range c.Calls {
		var v values
		_ = json.Unmarshal(call.Params, &v) // the reflex wrote them
		used = append(used, v)
	}
	tokens := spoken.Tokenise(r.Text).Tokens
	for _, role := range measuredRoles {
		for _, s := range r.spans(role) {
			if len(used) > 0 && !slices.ContainsFunc(used, func(v values) bool { return v.hold(tokens[s.from:s.to], now) }) {
				return spoken.Joined(tokens[s.from:s.to])
			}
		}
	}
	return ""
}

// little are the words of a labelled slot that say nothing by themselves. The sets take them in or leave them out as they please.
var little = spoken.Words(`the a an my our for to of at on in by about from i now right currently
	more another extra here outside local area location
	with sath saath ka ke ki ko liye me mei mein par se mera mere meri karne bare baare abhi aur yaha yahan bahar baahar`)

// hold reports whether each word of a slot is in a text of the call, or else says a time or a length that the call has.
func (v values) hold(slot []spoken.Token, now time.Time) bool {
	texts := strings.Join(append(v.Items, v.At, v.Day, v.When, v.Place, v.Text, v.Label), " ") + " " +
		strings.Join([]string{v.Query, v.Title, v.Topic, v.From, v.To, v.Subject, v.Body, v.Item, v.List, v.Service}, " ")
	words := spoken.Words(spoken.Joined(spoken.Tokenise(texts + " " + spoken.WithoutPossessives(texts)).Tokens))
	when, timed := spoken.ReadWhen(slot, now)
	seconds, isLength := spoken.FindDuration(spoken.Joined(slot))
	said, _ := spoken.FindDuration(v.Label + " " + v.At + " " + v.Repeat)
	hasLength := isLength && (seconds == v.Seconds || seconds == said)
	hasTime := v.agreeWith(when, now)
	for i, sort := range spoken.SortsOf(slot) {
		isKept := words[slot[i].Word] || words[strings.TrimSuffix(slot[i].Word, "s")]
		if !little[slot[i].Word] && !isKept && (!hasLength || sort == spoken.NoSort) && (!timed[i] || !hasTime) {
			return false
		}
	}
	return true
}

// agreeWith reports whether the call's day, hour and repeat are those that a slot names.
func (v values) agreeWith(when spoken.When, now time.Time) bool {
	at, _ := spoken.ParseWhen(v.At+" "+v.Day, now)
	first, dates := spoken.Civil(now), when.Dates(now)
	if schedules := at.Schedules(now); schedules != nil {
		first = schedules[0].At
	} else if day, named := at.Day(now); named {
		first = day
	}
	isOfTheDays := dates == nil || slices.ContainsFunc(dates, func(day time.Time) bool {
		gap := first.Sub(day).Hours() / 24
		return (gap >= 0 && gap < 1) || (gap >= 7 && gap < 8 && (when.Weekday() || when.Recurs())) // today's has gone
	})
	_, _, timed := when.Hours()
	return isOfTheDays && (!timed || (v.At != "" && when.FitsHour(first))) && (!when.Recurs() || v.Repeat != "")
}
