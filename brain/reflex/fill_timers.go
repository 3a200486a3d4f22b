package reflex

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"jarvis/internal/base/spoken"
)

var (
	timerNouns = spoken.Words("timer timers countdown alarm alarms reminder reminders alert")
	// notLabels are words that stand beside the noun without naming the thing.
	notLabels = spoken.Words(`set up start create make begin put add need want get give new another second current running active old recent most long
		cancel delete remove clear drop end stop off wipe kill erase scrap eliminate rid disable one wake like have some please
		ka ke ki ko liye ek naya nayi dusra mera mere meri is iss us ye wo wala wale purane sabhi saare sab`)
)

// labelOf returns the one or two words before "timer", or those after "called".
func labelOf(tokens []spoken.Token) string {
	isLabel := func(t spoken.Token) bool { return !notLabels[t.Word] && !notInNames[t.Word] && !isCount(t) }
	if i := spoken.Words("called named labelled labeled").Index(tokens); i >= 0 {
		return spoken.Joined(slices.DeleteFunc(slices.Clone(tokens[i+1:]), func(t spoken.Token) bool { return !isLabel(t) }))
	}
	end := max(0, timerNouns.Index(tokens))
	for end > 0 && spoken.Words("ka ke ki liye wala wale")[tokens[end-1].Word] {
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

type timerParams struct {
	Label   string          `json:"label,omitempty"`
	Seconds json.RawMessage `json:"seconds"`
}

func fillTimer(r *Reflex, s spoken.Sentence) (Command, bool) {
	lengths, rest := find(s, slotKinds["duration"])
	label := labelOf(rest)
	if len(lengths) == 1 {
		return single(setTimer, "set_timer", timerParams{label, lengths[0]})
	} else if len(lengths) > 1 {
		return Command{}, false
	}
	if when, _ := spoken.FindWhen(s.Tokens, r.Now()); when.HasClock() && !slices.ContainsFunc(s.Tokens[len(s.Tokens)-1:], isCount) {
		return note{r: r, intent: setTimer, when: when, text: label}.command()
	}
	return Command{Intent: setTimer, Ask: "For how long?", Answer: func(text string) (Command, bool) {
		answer := spoken.Tokenise(text)
		if _, bare := spoken.ParseNumber(answer.Tokens); bare {
			answer = spoken.Tokenise(text + " minutes")
		}
		lengths, rest := find(answer, slotKinds["duration"])
		if len(lengths) != 1 || !isPadding(rest) {
			return Command{}, false
		}
		return single(setTimer, "set_timer", timerParams{label, lengths[0]})
	}}, true
}

type cancelParams struct {
	Kind  string `json:"kind"`
	Label string `json:"label,omitempty"`
}

var (
	everyOne   = spoken.Words("all every both sabhi saare sare sarey saarey sab")
	exceptions = spoken.Words("except but besides alawa siva")
)

func fillCancel(kind string) filler {
	return func(r *Reflex, s spoken.Sentence) (Command, bool) {
		lengths, rest := find(s, slotKinds["duration"])
		_, used := spoken.FindWhen(s.Tokens, r.Now())
		var when []spoken.Token
		for i, t := range s.Tokens {
			if used[i] {
				when = append(when, t)
			}
		}
		var seconds time.Duration
		label := labelOf(rest)
		switch {
		case exceptions.In(s.Tokens):
			return Command{}, false
		case len(lengths) > 0 && json.Unmarshal(lengths[0], &seconds) == nil:
			label = spoken.Length(seconds * time.Second)
		case len(when) > 0:
			label = s.Text[when[0].Start:when[len(when)-1].End]
		case everyOne.In(rest) || (label == "" && spoken.Words(kind+"s").In(rest)):
			label = cmp.Or(label, "all")
		default:
			label = cmp.Or(label, subject(s, used, timerNouns, false))
		}
		return single(kind+".cancel", "cancel_timer", cancelParams{kind, strings.ToLower(label)})
	}
}

type listParams struct {
	Day  string `json:"day,omitempty"`
	Kind string `json:"kind"`
}

func fillList(kind string) filler {
	return func(r *Reflex, s spoken.Sentence) (Command, bool) {
		params := listParams{Kind: kind}
		when, _ := spoken.FindWhen(s.Tokens, r.Now())
		if day, named := when.Day(r.Now()); named {
			params.Day = day.Format(time.DateOnly)
		}
		return single(kind+".list", "list_timers", params)
	}
}
