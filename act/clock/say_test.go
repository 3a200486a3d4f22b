package clock

import (
	"strings"
	"testing"
	"time"

	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
	"jarvis/internal/base/store"
)

var aMonday = time.Date(2027, time.January, 4, 10, 0, 0, 0, time.UTC)

func checkWords(t *testing.T, p lang.Phrase, english, hinglish string) {
	t.Helper()
	for language, want := range map[*lang.Language]string{lang.English: english, lang.Named("hi-Latn"): hinglish} {
		if got := p.In(language); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAScheduleIsSaidInEitherLanguage(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		days, until       int
		repeat            spoken.Repeat
		english, hinglish string
	}{
		{days: 1, english: "10:00 AM tomorrow", hinglish: "kal 10:00 AM"},
		{days: 6, english: "10:00 AM on Sunday", hinglish: "Sunday ko 10:00 AM"},
		{days: 7, english: "10:00 AM on January 11", hinglish: "January 11 ko 10:00 AM"},
		{days: -5, english: "10:00 AM on December 30, 2026", hinglish: "December 30, 2026 ko 10:00 AM"},
		{
			repeat: spoken.Repeat{Unit: spoken.Daily, Every: 1}, until: 3,
			english: "10:00 AM every day until January 7", hinglish: "January 7 tak roz 10:00 AM",
		},
		{
			repeat:  spoken.Repeat{Unit: spoken.Weekly, Every: 1, Days: 0b11},
			english: "10:00 AM every Monday and Sunday", hinglish: "har Monday aur Sunday 10:00 AM",
		},
		{
			repeat:  spoken.Repeat{Unit: spoken.Seconds, Every: 3600},
			english: "10:00 AM today, then every hour", hinglish: "aaj 10:00 AM aur phir har ghante",
		},
		{
			repeat:  spoken.Repeat{Unit: spoken.Seconds, Every: 7200},
			english: "10:00 AM today, then every 2 hours", hinglish: "aaj 10:00 AM aur phir har 2 ghante",
		},
		{
			repeat:  spoken.Repeat{Unit: spoken.Yearly, Every: 1},
			english: "10:00 AM today, then every year", hinglish: "aaj 10:00 AM aur phir har saal",
		},
	} {
		timer := store.Timer{Kind: alarm, Civil: true, Due: aMonday.AddDate(0, 0, c.days), Repeat: c.repeat}
		if c.until > 0 {
			timer.Repeat.Until = aMonday.Truncate(wholeDay).AddDate(0, 0, c.until+1).Add(-time.Second)
		}
		checkWords(t, schedule(timer, aMonday), c.english, c.hinglish)
	}
}

func TestALabelKeepsItsOwnEnding(t *testing.T) {
	t.Parallel()
	timer := store.Timer{Kind: reminder, Label: "Is the gas off?"}
	checkWords(t, call(timer, aMonday), "Reminder: Is the gas off?", "Yaad dila rahi hoon: Is the gas off?")
}

func TestEachKindOfTimerHasWordsForAllThatIsSaidOfIt(t *testing.T) {
	t.Parallel()
	for _, timer := range []store.Timer{
		{Kind: countdown}, {Kind: alarm}, {Kind: countdown, Label: "chai"}, {Kind: alarm, Label: "chai"}, {Kind: reminder, Label: "chai"},
	} {
		timer.Due = aMonday.Add(time.Hour)
		for _, say := range []func(store.Timer, time.Time) lang.Phrase{name, confirmation, status, call, missed} {
			for _, language := range lang.All() {
				text := strings.ToLower(say(timer, aMonday).In(language))
				if !strings.Contains(text, " ") || strings.Contains(text, "<no value>") || !strings.Contains(text, timer.Label) {
					t.Errorf("%+v in %s: %q", timer, language.Tag, text)
				}
			}
		}
	}
}

func TestTheTimeAndTheDateAreToldApartOrTogether(t *testing.T) {
	t.Parallel()
	tell := func(part string, day ...string) lang.Phrase {
		result, _ := datetimeParams{Part: part, Day: strings.Join(day, "")}.tell(aMonday)
		return result.Reply
	}
	checkWords(t, tell("date", "tomorrow"), "That will be Tuesday, January 5, 2027.", "Us din Tuesday, January 5, 2027 hoga.")
	checkWords(t, tell("date", "3 days ago"), "That was Friday, January 1, 2027.", "Us din Friday, January 1, 2027 tha.")
	checkWords(t, tell("time"), "It's 10:00 AM.", "Abhi 10:00 AM hai.")
	checkWords(t, tell("date"), "It's Monday, January 4, 2027.", "Aaj Monday, January 4, 2027 hai.")
	checkWords(t, tell(""), "It's 10:00 AM on Monday, January 4, 2027.", "Abhi 10:00 AM hai, aur aaj Monday, January 4, 2027 hai.")
}
