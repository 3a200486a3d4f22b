package clock

import (
	"time"

	"jarvis/internal/base/lang"
	"jarvis/internal/base/store"
)

// form picks one of the replies that each thing said of a timer has. A reminder always has a label.
func form(timer store.Timer) string {
	switch {
	case timer.Label != "":
		return "labelled." + timer.Kind
	case timer.Kind == countdown:
		return countdown
	}
	return alarm
}

// about gives a reply what any of its forms may say of a timer.
func about(reply *lang.Message, timer store.Timer, now time.Time) *lang.Message {
	reply = reply.Text("label", timer.Label)
	if timer.Kind == countdown {
		return reply.With("length", lang.Length(timer.Length))
	}
	return reply.With("when", schedule(timer, now))
}

func name(timer store.Timer, now time.Time) lang.Phrase {
	return about(replies.Say("name."+form(timer)), timer, now)
}

func confirmation(timer store.Timer, now time.Time) lang.Phrase {
	return lang.Sentence(about(replies.Say("set."+form(timer)), timer, now))
}

func status(timer store.Timer, now time.Time) lang.Phrase {
	var reply *lang.Message
	switch {
	case timer.Ringing:
		reply = replies.Say("status.ringing").With("name", name(timer, now))
	case timer.Paused > 0:
		reply = replies.Say("status.paused").With("name", name(timer, now)).With("left", lang.Length(timer.Paused))
	case timer.Kind == countdown && left(timer, now) < time.Second:
		reply = replies.Say("status.run_out").With("name", name(timer, now))
	default:
		reply = about(replies.Say("status."+form(timer)), timer, now).With("left", lang.Length(left(timer, now)))
	}
	return lang.Sentence(reply)
}

// call is what is said while a timer rings.
func call(timer store.Timer, now time.Time) lang.Phrase {
	reply := about(replies.Say("call."+form(timer)), timer, now)
	return lang.Sentence(reply.With("time", lang.Clock(civilDue(timer, now))))
}

// missed tells of the one time that was missed, and not of the whole schedule.
func missed(timer store.Timer, now time.Time) lang.Phrase {
	ago := lang.Length(-left(timer, now).Round(time.Minute))
	reply := about(replies.Say("missed."+form(timer)), timer, now)
	return lang.Sentence(reply.With("ago", ago).With("when", moment(civilDue(timer, now), now)))
}
