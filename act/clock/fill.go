package clock

import (
	"jarvis/internal/ability"
	"jarvis/internal/ability/slot"
	"jarvis/internal/base/lang"
)

const (
	timerIntent    = "timer.set"
	alarmIntent    = "alarm.set"
	reminderIntent = "reminder.set"
)

var fillers = map[string]ability.Filler{
	"time":            fillTime,
	"date":            fillDate,
	timerIntent:       fillTimer,
	alarmIntent:       fillAlarm,
	reminderIntent:    fillReminder,
	"alarm.snooze":    fillSnooze,
	"timer.cancel":    fillCancel(countdown),
	"alarm.cancel":    fillCancel(alarm),
	"reminder.cancel": fillCancel(reminder),
	"timer.query":     fillTimerQuery,
	"alarm.list":      fillList(alarm),
	"reminder.list":   fillList(reminder),
	"timer.change":    fillTimerChange,
	"alarm.change":    fillMove(alarm),
	"reminder.change": fillMove(reminder),
}

// The keys are explained in words.en.toml.
var phrasing = lang.MergeFrom[struct {
	Until, Here                             slot.Words
	Nouns, Called, Of, Owners, Every, Clock slot.Words
	OneRound                                slot.Words `toml:"one_round"`
	Plurals                                 map[string]string
	NotLabels                               slot.Words `toml:"not_labels"`
	BeforeNew                               slot.Words `toml:"before_new"`
	BeforeOld                               slot.Words `toml:"before_old"`
	AfterNoun                               slot.Words `toml:"after_noun"`
	AfterOld                                slot.Words `toml:"after_old"`

	Reminding, Waking, Ringing, Introducers, Framing slot.Words
	NotWaking                                        lang.List  `toml:"not_waking"`
	ForMe                                            slot.Words `toml:"for_me"`
	Please                                           slot.Words
}](texts, "words")
