package clock

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	"jarvis/internal/ability"
	"jarvis/internal/ability/slot"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
)

func lengthOf(f slot.Found) (length time.Duration) {
	_ = json.Unmarshal(f.Value, &length) // it is a number of seconds
	return length * time.Second
}

// takeLengths takes the lengths of time, but not the "a second" of "a second timer".
func takeLengths(r *ability.Request) []slot.Found {
	for i, t := range r.Tokens[1:max(1, len(r.Tokens)-1)] {
		if naming.Second.Has(t.Word) && phrasing.Owners.Has(r.Tokens[i].Word) && phrasing.Nouns.Has(r.Tokens[i+2].Word) {
			r.Words[i].Taken = true
		}
	}
	return r.TakeAll(slot.Duration)
}

type timerSlots struct {
	Label   string `json:"label,omitempty"`
	Seconds int    `json:"seconds"`
}

func fillTimer(r *ability.Request) (ability.Command, bool) {
	lengths := takeLengths(r)
	r.TakeWords(naming.Second)
	if len(lengths) == 0 && !slices.ContainsFunc(r.Tokens, marksAClock) {
		lengths = r.TakeAll(slot.Stopwatch)
	}
	if len(lengths) > 1 {
		return ability.Command{}, false
	}
	when, _ := spoken.ReadWhen(r.Left(), r.Now())
	if len(lengths) == 0 && when.HasClock() && slices.ContainsFunc(r.Tokens, marksAClock) {
		when, words := r.TakeWhen()
		return note{now: r.Now, intent: timerIntent, when: when, words: words, text: takeName(r)}.command(), true
	}
	var numbers []slot.Found
	if len(lengths) == 0 {
		numbers = r.TakeAll(slot.Count)
	}
	label := strings.ToLower(takeName(r))
	set := func(length time.Duration) ability.Command {
		c := ability.Calling(timerIntent, "set_timer", timerSlots{Label: label, Seconds: int(length / time.Second)})
		c.Follow = justSet{kind: countdown, length: length, now: r.Now}.follow
		return c
	}
	switch {
	case len(lengths) == 1:
		return set(lengthOf(lengths[0])), true
	case len(numbers) == 1:
		return askIfMinutes(lengthOf(numbers[0])*60, set), true
	}
	return askLength(timerIntent, set), len(numbers) == 0
}

// marksAClock reports whether a word shows a time to be one of the day, as "pm" does.
func marksAClock(t spoken.Token) bool { return phrasing.Clock.Has(t.Word) }

// askIfMinutes asks about a number that was said with no unit.
func askIfMinutes(length time.Duration, then func(time.Duration) ability.Command) ability.Command {
	question := replies.Ask("ask.minutes").With("length", lang.Length(length))
	return ability.Asking(timerIntent, question, func(text string) (ability.Command, bool) {
		yes, isAnswer := slot.YesOrNo(text)
		switch {
		case yes:
			return then(length), true
		case isAnswer:
			return askLength(timerIntent, then), true
		}
		if inOtherUnit, isUnit := answeredLength(strconv.Itoa(int(length.Minutes()))+" "+text, time.Minute); isUnit {
			return then(inOtherUnit), true
		}
		return askLength(timerIntent, then).Answer(text)
	})
}

func askLength(intent string, then func(time.Duration) ability.Command) ability.Command {
	return ability.Asking(intent, replies.Ask("ask.how_long"), func(text string) (ability.Command, bool) {
		length, isLength := answeredLength(text, time.Minute)
		return then(length), isLength
	})
}

// answeredLength reads an answer that is a length and no more. A bare number counts in a unit.
func answeredLength(text string, unit time.Duration) (time.Duration, bool) {
	r := ability.Answer(text, nil)
	found := append(r.TakeAll(slot.Duration), r.TakeAll(slot.Stopwatch)...)
	scale := time.Duration(1)
	if len(found) == 0 {
		found, scale = r.TakeAll(slot.Count), unit/time.Second
	}
	if len(found) != 1 || r.Unaccounted() != nil {
		return 0, false
	}
	return lengthOf(found[0]) * scale, true
}

func fillSnooze(r *ability.Request) (ability.Command, bool) {
	var p snoozeParams
	lengths := r.TakeAll(slot.Duration)
	if len(lengths) == 1 {
		p.Seconds = int(lengthOf(lengths[0]) / time.Second)
	}
	return ability.Calling("alarm.snooze", "snooze", p), len(lengths) <= 1
}
