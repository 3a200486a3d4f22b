package clock

import (
	"slices"
	"strings"
	"time"

	"jarvis/internal/ability"
	"jarvis/internal/ability/slot"
	"jarvis/internal/base/spoken"
)

// note is an alarm or a reminder, as far as it is known.
type note struct {
	now    func() time.Time
	intent string
	when   spoken.When
	words  string // those that said when
	text   string
}

type reminderSlots struct {
	Alarm  bool   `json:"alarm,omitempty"`
	At     string `json:"at"`
	Repeat string `json:"repeat,omitempty"`
	Text   string `json:"text,omitempty"`
}

// command sets it, or asks for the first thing that is missing.
func (n note) command() ability.Command {
	schedules := n.when.Schedules(n.now())
	switch {
	case n.when.Impossible(n.now()):
		return ability.Asking(n.intent, replies.Ask("ask.no_such_day").Text("at", n.words), n.withTime)
	case n.intent == reminderIntent && n.text == "":
		return ability.Asking(n.intent, replies.Ask("ask.about_what"), n.withText)
	case n.when.LacksADay():
		return ability.Asking(n.intent, replies.Ask("ask.what_day"), n.withTime)
	case len(schedules) == 0 || (n.intent == alarmIntent && n.when.Vague()):
		return ability.Asking(n.intent, replies.Ask("ask.what_time"), n.withTime)
	}
	c := ability.Command{Intent: n.intent}
	for _, s := range schedules {
		slots := reminderSlots{
			Alarm: n.intent != reminderIntent && n.text != "", At: s.At.Format("2006-01-02T15:04"), Repeat: s.RepeatInWords(), Text: n.text,
		}
		if s.After > 0 {
			slots.At = "in " + spoken.Length(s.After)
		}
		c.Calls = append(c.Calls, ability.Call("set_reminder", slots))
	}
	if len(schedules) == 1 {
		c.Follow = n.follow
	}
	return c
}

// follow takes "no, 6:30", "cancel that", and "and at 8" for one more.
func (n note) follow(s ability.Sequel) (ability.Command, bool) {
	kind := alarm
	if n.intent == reminderIntent {
		kind = reminder
	}
	if s.Kind != ability.Also {
		return justSet{kind: kind, now: n.now}.follow(s)
	}
	when, isWhen := spoken.ParseWhen(s.Text, n.now())
	if !isWhen {
		return ability.Command{}, false
	}
	n.when, n.words = when.InPlaceOf(n.when.Schedules(n.now())[0], n.now()), s.Text
	return n.command(), true
}

func (n note) withText(text string) (ability.Command, bool) {
	yes, isAnswer := slot.YesOrNo(text)
	if strings.HasSuffix(strings.TrimSpace(text), "?") || (isAnswer && !yes) {
		return ability.Command{}, false
	}
	r := &ability.Request{Sentence: spoken.Tokenise(text), Now: n.now}
	r.Words = make([]ability.Word, len(r.Tokens))
	when, used := spoken.FindWhen(r.Tokens, n.now())
	r.TakeMarked(used)
	from := phrasing.Introducers.Leading(r.Tokens[:min(1, len(r.Tokens))])
	n.when, n.text = n.when.With(when), takeStretch(r, from, len(r.Tokens))
	return n.command(), true
}

func (n note) withTime(text string) (ability.Command, bool) {
	when, words, isWhen := answeredWhen(text, n.now)
	n.when, n.words = n.when.Answered(when), words
	return n.command(), isWhen
}

// answeredWhen reads an answer that says when and no more. A bare length is a wait.
func answeredWhen(text string, now func() time.Time) (when spoken.When, words string, ok bool) {
	if seconds, isLength := spoken.ParseDuration(spoken.Tokenise(text).Tokens); isLength {
		text = "in " + spoken.Length(time.Duration(seconds)*time.Second)
	}
	r := ability.Answer(text, now)
	when, words = r.TakeWhen()
	return when, words, words != "" && r.Unaccounted() == nil
}

func fillReminder(r *ability.Request) (ability.Command, bool) {
	when, used := spoken.FindWhen(withoutTheSubjectsTime(r), r.Now())
	timed := spoken.MarkTimes(r.Tokens, r.Now())
	for i, w := range r.Words[1:] { // what follows a time and sounds like more of it: "every day except holidays"
		if used[i] && !used[i+1] && w.Weighty && !timed[i+1] && !slot.IsCount(r.Tokens[i+1]) {
			return ability.Command{}, false
		}
	}
	words := r.TakeMarked(used)
	if noun := phrasing.Nouns.Index(r.Tokens); noun > 0 && !r.Words[noun-1].Taken { // "a weekly reminder"
		if often, _ := spoken.ReadWhen(r.Tokens[noun-1:noun], r.Now()); often.Recurs() {
			when, r.Words[noun-1].Taken = when.With(often), true
		}
	}
	return note{now: r.Now, intent: reminderIntent, when: when, words: words, text: takeText(r)}.command(), true
}

// withoutTheSubjectsTime hides the "for 8 pm" of "remind me tomorrow to book a table for 8 pm".
func withoutTheSubjectsTime(r *ability.Request) []spoken.Token {
	tokens := r.Left()
	timed := spoken.MarkTimes(tokens, r.Now())
	from, _ := r.Find(ability.Text)
	if !slices.Contains(timed[:from], true) {
		return tokens
	}
	for i := from + 1; i < len(tokens); i++ {
		if timed[i] && (tokens[i-1].Word == "_" || (!timed[i-1] && phrasing.Introducers.Has(tokens[i].Word))) {
			tokens[i].Word = "_"
		}
	}
	return tokens
}

// takeCount takes the "two" of "two alarms, at 4 and at 5".
func takeCount(r *ability.Request, count int) {
	for i, t := range r.Tokens[1:] {
		if n, _ := spoken.ParseNumber(r.Tokens[i : i+1]); phrasing.Plurals[t.Word] != "" && int(n) == count {
			r.Take(i, i+1)
		}
	}
}

func fillAlarm(r *ability.Request) (ability.Command, bool) {
	n := note{now: r.Now, intent: alarmIntent}
	if n.when, n.words = r.TakeWhen(); n.words == "" {
		if lengths := r.TakeAll(slot.Duration); len(lengths) == 1 { // "a 20 minute alarm"
			n.when, n.words, _ = answeredWhen(spoken.Length(lengthOf(lengths[0])), r.Now)
		} else if len(lengths) > 1 {
			return ability.Command{}, false
		}
	}
	takeCount(r, len(n.when.Schedules(r.Now())))
	if n.text = takeName(r); isNoLabel(n.text) {
		n.text = ""
	}
	i := phrasing.Waking.Index(r.Tokens)
	if i >= 0 && !slices.Contains(phrasing.NotWaking.Items, spoken.Joined(r.Tokens[max(0, i-1):i+1])) {
		n.when = n.when.InTheMorning()
	}
	return n.command(), true
}
