package clock

import (
	"fmt"
	"strings"
	"time"

	"jarvis/act"
	"jarvis/internal/base/spoken"
	"jarvis/internal/base/store"
)

func dayName(day, now time.Time) string {
	switch days := day.Sub(spoken.Civil(now).Truncate(24*time.Hour)).Hours() / 24; {
	case days >= 0 && days < 1:
		return "today"
	case days >= 1 && days < 2:
		return "tomorrow"
	case days >= 2 && days < 7:
		return day.Format("on Monday")
	case day.Year() == now.Year():
		return day.Format("on January 2")
	}
	return day.Format("on January 2, 2006")
}

// moment words a civil time: "7:00 AM tomorrow".
func moment(at, now time.Time) string { return at.Format("3:04 PM ") + dayName(at, now) }

// schedule says when an alarm or a reminder rings.
func schedule(timer store.Timer, now time.Time) string {
	due := civilDue(timer, now)
	text := moment(due, now)
	if timer.Repeat.Days != 0 {
		text = due.Format("3:04 PM ") + timer.Repeat.String()
	} else if timer.Repeat != (spoken.Repeat{}) {
		text += ", then " + timer.Repeat.String()
	}
	if !timer.Until.IsZero() {
		text += timer.Until.Format(" until January 2")
	}
	return text
}

// name goes after "the" or "your".
func name(timer store.Timer, now time.Time) string {
	switch {
	case timer.Kind == countdown && timer.Label == "":
		return "timer for " + spoken.Length(timer.Length)
	case timer.Kind == countdown:
		return timer.Label + " timer"
	case timer.Label == "":
		return "alarm for " + schedule(timer, now)
	}
	return fmt.Sprintf("%s “%s”", timer.Kind, timer.Label)
}

// labelled puts a timer's label, if it has one, after a sentence.
func labelled(sentence string, timer store.Timer) string {
	if timer.Label != "" {
		sentence += ": " + timer.Label
	}
	return act.Sentence(sentence)
}

func confirmation(timer store.Timer, now time.Time) string {
	if timer.Kind == countdown {
		return act.Sentence(strings.TrimSpace(timer.Label + " timer set for " + spoken.Length(timer.Length)))
	}
	return labelled(timer.Kind+" set for "+schedule(timer, now), timer)
}

func status(timer store.Timer, now time.Time) string {
	switch {
	case timer.Ringing:
		return fmt.Sprintf("The %s is ringing.", name(timer, now))
	case timer.Kind != countdown:
		return labelled(timer.Kind+" for "+schedule(timer, now), timer)
	case left(timer, now) < time.Second:
		return fmt.Sprintf("The %s has run out.", name(timer, now))
	}
	return fmt.Sprintf("The %s has %s left.", name(timer, now), spoken.Length(left(timer, now)))
}

// call is what is said while a timer rings.
func call(timer store.Timer, now time.Time) string {
	switch timer.Kind {
	case countdown:
		return fmt.Sprintf("Your %s is up.", name(timer, now))
	case alarm:
		return labelled("Your alarm for "+civilDue(timer, now).Format("3:04 PM"), timer)
	}
	return labelled("Reminder", timer)
}

func missed(timer store.Timer, now time.Time) string {
	if timer.Kind == countdown {
		return fmt.Sprintf("Your %s ran out %s ago.", name(timer, now), spoken.Length(-left(timer, now).Round(time.Minute)))
	}
	return labelled(fmt.Sprintf("You missed the %s for %s", timer.Kind, moment(civilDue(timer, now), now)), timer)
}
