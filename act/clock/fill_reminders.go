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
	case n.intent == reminderIntent && n.text == "":
		return ability.Asking(n.intent, replies.Ask("ask.about_what"), n.withText)
	case len(schedules) == 0 || (n.intent == alarmIntent && n.when.Vague()):
		return ability.Asking(n.intent, replies.Ask("ask.what_time"), n.withTime)
	}
	c := ability.Command{Intent: n.intent}
	for _, s := range schedules {
		slots := reminderSlots{
			Alarm: n.intent != reminderIntent && n.text != "", At: s.At.Format("2006-01-02T15:04"), Repeat: s.Repeat.String(), Text: n.text,
		}
		if s.After > 0 {
			slots.At = "in " + spoken.Length(s.After)
		}
		if !s.Until.IsZero() && slots.Repeat != "" {
			slots.Repeat += s.Until.Format(" until January 2 2006")
		}
		c.Calls = append(c.Calls, ability.Call("set_reminder", slots))
	}
	return c
}

func (n note) withText(text string) (ability.Command, bool) {
	yes, isAnswer := slot.YesOrNo(text)
	if strings.HasSuffix(strings.TrimSpace(text), "?") || (isAnswer && !yes) {
		return ability.Command{}, false
	}
	s := spoken.Tokenise(text)
	when, used := spoken.FindWhen(s.Tokens, n.now())
	from := phrasing.Introducers.Leading(s.Tokens[:min(1, len(s.Tokens))])
	n.when, n.text = n.when.With(when), stretch(s, used, from, len(s.Tokens))
	return n.command(), true
}

func (n note) withTime(text string) (ability.Command, bool) {
	tokens := spoken.Tokenise(text).Tokens
	if seconds, ok := spoken.ParseDuration(tokens); ok {
		return n.withTime("in " + spoken.Length(time.Duration(seconds)*time.Second))
	}
	when, used := spoken.FindWhen(tokens, n.now())
	for i, t := range tokens {
		if !used[i] && !slot.IsPadding(t) {
			return ability.Command{}, false
		}
	}
	if !slices.Contains(used, true) {
		return ability.Command{}, false
	}
	n.when = when.With(n.when)
	return n.command(), true
}

func fillReminder(s spoken.Sentence, now func() time.Time) (ability.Command, bool) {
	when, used := spoken.FindWhen(s.Tokens, now())
	return note{now: now, intent: reminderIntent, when: when, text: subject(s, used, phrasing.Reminding, true)}.command(), true
}

func fillAlarm(s spoken.Sentence, now func() time.Time) (ability.Command, bool) {
	when, used := spoken.FindWhen(s.Tokens, now())
	n := note{now: now, intent: alarmIntent, when: when, text: subject(s, used, phrasing.Nouns, false)}
	label := spoken.Tokenise(n.text).Tokens
	if phrasing.Waking.In(label) || phrasing.Ringing.In(label) {
		n.text = ""
	}
	i := phrasing.Waking.Index(s.Tokens)
	if i >= 0 && !slices.Contains(phrasing.NotWaking.Items, spoken.Joined(s.Tokens[max(0, i-1):i+1])) {
		n.when = when.InTheMorning()
	}
	return n.command(), true
}
