package clock

import (
	"strings"

	"jarvis/internal/ability"
	"jarvis/internal/ability/slot"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
)

const (
	timerIntent    = "timer.set"
	alarmIntent    = "alarm.set"
	reminderIntent = "reminder.set"
)

var fillers = map[string]ability.Filler{
	timerIntent:       fillTimer,
	alarmIntent:       fillAlarm,
	reminderIntent:    fillReminder,
	"timer.cancel":    fillCancel("timer"),
	"alarm.cancel":    fillCancel("alarm"),
	"reminder.cancel": fillCancel("reminder"),
	"alarm.list":      fillList("alarm"),
	"reminder.list":   fillList("reminder"),
}

// The keys are explained in words.en.toml.
var phrasing = lang.MergeFrom[struct {
	Nouns, Called, Of, Every, Except slot.Words
	OneRound                         slot.Words `toml:"one_round"`
	Plurals                          map[string]string
	NotLabels                        slot.Words `toml:"not_labels"`

	Reminding, Waking, Ringing, Introducers, Framing slot.Words
	NotWaking                                        lang.List  `toml:"not_waking"`
	ForMe                                            slot.Words `toml:"for_me"`
	EndsASubject                                     slot.Words `toml:"ends_a_subject"`
	Please                                           slot.Words
}](texts, "words")

// subject returns what a sentence is about, as it was said, less the words that say when. In English it follows the word
// of the request ("remind me to X"), and in Hindi it comes before ("X yaad dilao").
func subject(s spoken.Sentence, used []bool, request slot.Words, orBefore bool) string {
	at := request.Index(s.Tokens)
	from, introduced := subjectAfter(s.Tokens, used, request, at)
	if at < 0 || (!introduced && !orBefore) {
		return ""
	}
	text := stretch(s, used, from, len(s.Tokens))
	if text != "" || !orBefore {
		return text
	}
	from, to := subjectBefore(s.Tokens, used, at)
	return stretch(s, used, from, to)
}

// subjectAfter passes over the request's own words, and reports whether one of them introduced a subject.
func subjectAfter(tokens []spoken.Token, used []bool, request slot.Words, at int) (from int, introduced bool) {
	for from = at + 1; from < len(tokens); from++ {
		word, next := tokens[from].Word, tokens[min(from+1, len(tokens)-1)].Word
		if phrasing.Introducers.Has(word) && !used[from] && !phrasing.ForMe.Has(next) {
			return from + 1, true
		}
		if !used[from] && !frames(word) && !request.Has(word) {
			break
		}
	}
	return from, false
}

func subjectBefore(tokens []spoken.Token, used []bool, at int) (from, to int) {
	to = at
	for from < to && (used[from] || frames(tokens[from].Word)) {
		from++
	}
	for to > from && (used[to-1] || (frames(tokens[to-1].Word) && !phrasing.EndsASubject.Has(tokens[to-1].Word))) {
		to--
	}
	return from, to
}

func frames(word string) bool { return phrasing.Framing.Has(word) || phrasing.Introducers.Has(word) }

// stretch is a part of the text without the tokens that are used, and without a closing "please".
func stretch(s spoken.Sentence, used []bool, from, to int) string {
	for to > from && (used[to-1] || phrasing.Please.Has(s.Tokens[to-1].Word)) {
		to--
	}
	var runs []string
	for from < to {
		end := from
		for end < to && !used[end] {
			end++
		}
		if end > from {
			runs = append(runs, strings.TrimRight(s.Between(from, end), ".?! "))
		}
		from = end + 1
	}
	return strings.Join(runs, " ")
}
