package clock

import (
	"slices"
	"strings"
	"time"

	"jarvis/internal/ability"
	"jarvis/internal/ability/slot"
	"jarvis/internal/base/spoken"
)

func (p changeParams) command() ability.Command {
	return ability.Calling(p.Kind+".change", "change_timer", p)
}

func (p changeParams) by(length time.Duration) ability.Command {
	p.Seconds = int(length / time.Second)
	return p.command()
}

// actionOf reads the action from the end of the command's id: "timer.pause".
func actionOf(r *ability.Request) string { return r.ID[strings.LastIndex(r.ID, ".")+1:] }

func fillTimerChange(r *ability.Request) (ability.Command, bool) {
	p := changeParams{Kind: countdown, Action: strings.TrimSuffix(actionOf(r), "_to")}
	lengths := takeLengths(r)
	var amount []slot.Found
	if last := len(lengths) - 1; last >= 0 {
		i := slices.IndexFunc(lengths, func(f slot.Found) bool { return isBeforeNoun(r, f.To) })
		switch {
		case last == 1 && i == 1: // "add 2 minutes to the 5 minute timer"
			amount, lengths = lengths[:1], lengths[1:]
		case last == 1 || i < 0:
			amount, lengths = lengths[last:], lengths[:last]
		}
	}
	w := takeWhich(r, countdown)
	if len(lengths) == 1 {
		w.when = spoken.Length(lengthOf(lengths[0]))
	}
	p.Label = w.label()
	switch {
	case len(lengths) > 1 || (amount != nil && (p.Action == pause || p.Action == resume)):
		return ability.Command{}, false
	case amount == nil && (p.Action == pause || p.Action == resume || p.Action == restart):
		return p.command(), true
	case amount == nil:
		return askLength("timer.change", p.by), true
	}
	lead := r.Tokens[max(0, amount[0].From-1):amount[0].From]
	if p.Action != restart && phrasing.BeforeNew.In(lead) { // "extend it to 20 minutes"
		p.Action = setTo
	}
	return p.by(lengthOf(amount[0])), !isAWait(r, amount[0]) || p.Action == setTo
}

// isAWait reports whether the words around a length make it a wait, as in "restart it in 5 minutes".
func isAWait(r *ability.Request, length slot.Found) bool {
	when, _ := spoken.ReadWhen(r.Tokens[max(0, length.From-1):min(len(r.Tokens), length.To+2)], r.Now())
	return when.Waits()
}

// fillMove reads "move my 7 am alarm to 7:30", and "make it ten minutes later".
func fillMove(kind string) ability.Filler {
	return func(r *ability.Request) (ability.Command, bool) {
		p := changeParams{Kind: kind, Action: move}
		if action := actionOf(r); action == lengthen || action == shorten {
			lengths := r.TakeAll(slot.Duration)
			if len(lengths) != 1 {
				return ability.Command{}, false
			}
			p.Action, p.Label = action, takeWhich(r, kind).label()
			return p.by(lengthOf(lengths[0])), true
		}
		p.At = takeNewTime(r)
		p.Label = takeWhich(r, kind).label()
		if p.At != "" {
			return p.command(), true
		}
		return ability.Asking(kind+".change", replies.Ask("ask.what_time"), func(text string) (ability.Command, bool) {
			_, words, isWhen := answeredWhen(text, r.Now)
			moved := p
			moved.At = words
			return moved.command(), isWhen
		}), true
	}
}

// takeNewTime takes the time after the last "to", or else the last one that does not name the alarm.
func takeNewTime(r *ability.Request) string {
	tokens := r.Left()
	for i, t := range tokens {
		if phrasing.AfterOld.Has(t.Word) {
			tokens[i].Word = "_"
		}
	}
	at := -1
	for i, t := range tokens {
		if phrasing.BeforeNew.Has(t.Word) && spoken.MarkTimes(tokens[i:], r.Now())[0] {
			at = i
		}
	}
	timed := spoken.MarkTimes(tokens, r.Now())
	for i := len(tokens) - 1; i >= 0 && at < 0; i-- {
		isOld := phrasing.BeforeOld.In(tokens[max(0, i-2) : i+1])
		if timed[i] && (i == 0 || !timed[i-1]) && !isOld {
			at = i
		}
	}
	if at < 0 {
		return ""
	}
	marks := append(make([]bool, at), spoken.MarkTimes(tokens[at:], r.Now())...)
	end := at
	for end < len(marks) && marks[end] {
		end++
	}
	if isBeforeNoun(r, end) || (end < len(tokens) && tokens[end].Word == "_") {
		return ""
	}
	clear(marks[end:])
	r.TakeWords(phrasing.BeforeOld)
	r.TakeWords(phrasing.AfterOld)
	return r.TakeMarked(marks)
}

// justSet is the timer, alarm or reminder of the last turn.
type justSet struct {
	kind   string
	length time.Duration // of a countdown
	now    func() time.Time
}

const newest = "latest"

// follow takes "make it ten", "no, 6:30" and "cancel that".
func (j justSet) follow(s ability.Sequel) (c ability.Command, ok bool) {
	p := changeParams{Kind: j.kind, Label: newest}
	switch {
	case s.Kind == ability.Withdraw:
		return ability.Calling(j.kind+".cancel", "cancel_timer", cancelSlots{Kind: j.kind, Label: newest}), true
	case s.Kind != ability.Instead:
		return c, false
	case j.kind == countdown:
		p.Action = setTo
		j.length, ok = answeredLength(s.Text, unitOf(j.length))
		c = p.by(j.length)
	default:
		p.Action = move
		_, p.At, ok = answeredWhen(s.Text, j.now)
		c = p.command()
	}
	c.Follow = j.follow
	return c, ok
}

// unitOf guesses the unit in which a length was said.
func unitOf(length time.Duration) time.Duration {
	for _, unit := range []time.Duration{time.Hour, time.Minute} {
		if length%unit == 0 {
			return unit
		}
	}
	if length > 2*time.Minute {
		return time.Minute
	}
	return time.Second
}
