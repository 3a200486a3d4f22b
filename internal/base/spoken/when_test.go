package spoken

import (
	"strings"
	"testing"
	"time"
)

// friday is 10:15 on Friday 25 December 2026.
var friday = time.Date(2026, 12, 25, 10, 15, 0, 0, time.FixedZone("IST", 19800))

func whenOf(text string) When {
	w, _ := FindWhen(tokensOf(text), friday)
	return w
}

func describe(w When) string {
	var lines []string
	for _, s := range w.Schedules(friday) {
		line := strings.TrimSpace(s.At.Format("Jan 2 15:04 ") + s.Repeat.String())
		if !s.Until.IsZero() {
			line += s.Until.Format(" until Jan 2")
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

func checkSchedules(t *testing.T, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		if got := describe(whenOf(text)); got != want {
			t.Errorf("%q is %q, want %q", text, got, want)
		}
	}
}

func TestATimeOfDayIsTheNextOfItsKind(t *testing.T) {
	t.Parallel()
	checkSchedules(t, map[string]string{
		"at 5":                   "Dec 25 17:00",
		"at 11":                  "Dec 25 11:00",
		"at 12":                  "Dec 25 12:00",
		"7:30":                   "Dec 25 19:30",
		"07:30":                  "Dec 26 07:30",
		"at 18.45":               "Dec 25 18:45",
		"6 a.m.":                 "Dec 26 06:00",
		"for seven thirty am":    "Dec 26 07:30",
		"at 630 PM":              "Dec 25 18:30",
		"six oh five pm":         "Dec 25 18:05",
		"at eighteen hundred":    "Dec 25 18:00",
		"12 am":                  "Dec 26 00:00",
		"12 noon":                "Dec 25 12:00",
		"half past five":         "Dec 25 17:30",
		"quarter to one":         "Dec 25 12:45",
		"midnight":               "Dec 26 00:00",
		"tonight at 1":           "Dec 26 01:00",
		"at 9:03 in the evening": "Dec 25 21:03",
		"this evening":           "Dec 25 18:00",
	})
}

func TestADayOrAWaitMovesTheTime(t *testing.T) {
	t.Parallel()
	checkSchedules(t, map[string]string{
		"ten o'clock tomorrow morning": "Dec 26 10:00",
		"tomorrow at 3":                "Dec 26 15:00",
		"today at 9 am":                "Dec 25 09:00",
		"Friday at 9 am":               "Jan 1 09:00",
		"Friday at 9 pm":               "Dec 25 21:00",
		"next Friday at 9 pm":          "Jan 1 21:00",
		"on August 17th at noon":       "Aug 17 12:00",
		"the 3rd of January at 8 am":   "Jan 3 08:00",
		"May the twenty-first at noon": "May 21 12:00",
		"in half an hour":              "Dec 25 10:45",
		"2 hours from now":             "Dec 25 12:15",
		"in 2 days at 4 pm":            "Dec 27 16:00",
		"9 am and 6 pm tomorrow":       "Dec 26 09:00; Dec 26 18:00",
	})
}

func TestHinglishSaysWhenToo(t *testing.T) {
	t.Parallel()
	checkSchedules(t, map[string]string{
		"saadhe paanch baje":                    "Dec 25 17:30",
		"kal subah saadhe paanch baje":          "Dec 26 05:30",
		"dedh baje":                             "Dec 25 13:30",
		"paune aath baje raat ko":               "Dec 25 19:45",
		"paanch baj kar das minute":             "Dec 25 17:10",
		"parso shaam 6 baje":                    "Dec 27 18:00",
		"dedh ghante baad":                      "Dec 25 11:45",
		"somvar ko sava nau baje":               "Dec 28 09:15",
		"har din subah 8 baje aur shaam 6 baje": "Dec 26 08:00 every day; Dec 25 18:00 every day",
		"har Monday 5 January tak 8 baje":       "Dec 28 08:00 every Monday until Jan 5",
	})
}

func TestARepeatIsReadWithItsEnd(t *testing.T) {
	t.Parallel()
	checkSchedules(t, map[string]string{
		"every weekday at 7":                  "Dec 28 07:00 every weekday",
		"Mondays and Thursdays at 6 pm":       "Dec 28 18:00 every Monday and Thursday",
		"weekly at 6 pm":                      "Dec 25 18:00 every Friday",
		"every 90 minutes":                    "Dec 25 11:45 every 1 hour and 30 minutes",
		"every month on the 31st at 9 am":     "Dec 31 09:00 every month",
		"every Sunday at 8 am for four weeks": "Dec 27 08:00 every Sunday until Jan 22",
		"at 8 pm for two weeks":               "Dec 25 20:00 every day until Jan 8",
		"every night at 10 until January 2nd": "Dec 25 22:00 every day until Jan 2",
	})
}

func TestASentenceWithNoTimeHasNoSchedule(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"tomorrow", "to look at 3 houses", "what to do", "call Sam", "at 25:00", "for 2 people"} {
		if got := describe(whenOf(text)); got != "" {
			t.Errorf("%q is %q", text, got)
		}
	}
}

func TestTheWordsOfTheSubjectAreLeftAlone(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ text, when, left string }{
		{text: "at 5 to book a table for 8 pm on Monday", when: "Dec 25 17:00", left: "to book a table for 8 pm on monday"},
		{text: "to take my morning pills at 8", when: "Dec 26 08:00", left: "to take my morning pills"},
		{text: "mujhe das minute ke baad chai", when: "Dec 25 10:25", left: "mujhe chai"},
	} {
		tokens := tokensOf(c.text)
		w, used := FindWhen(tokens, friday)
		var left []Token
		for i, token := range tokens {
			if !used[i] {
				left = append(left, token)
			}
		}
		if describe(w) != c.when || Joined(left) != c.left {
			t.Errorf("%q is %q and leaves %q", c.text, describe(w), Joined(left))
		}
	}
}

func TestAnAlarmPrefersTheMorningButNotTheSmallHours(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{"at 6": "Dec 26 06:00", "at 3": "Dec 25 15:00", "at 6 pm": "Dec 25 18:00"} {
		if got := describe(whenOf(text).InTheMorning()); got != want {
			t.Errorf("%q is %q, want %q", text, got, want)
		}
	}
}

func TestATimeFitsOnlyTheDayAndHourThatWereNamed(t *testing.T) {
	t.Parallel()
	saturdayEvening := time.Date(2026, 12, 26, 19, 0, 0, 0, time.UTC)
	for text, want := range map[string]bool{
		"at 7": true, "7 pm tomorrow": true, "Saturday": true, "in the evening": true, "December 26th 2026": true,
		"7 am": false, "Sunday at 7": false, "in the morning": false, "December 26th 2027": false, "call Sam": false,
	} {
		if got := whenOf(text).Fits(saturdayEvening, friday); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func FuzzWhen(f *testing.F) {
	for _, seed := range []string{
		"every 5 minutes at 31 feb 2099", "half to 0 baj kar", "0 baje", "har", "may the", "until", "every 1 s in 999999 days at 5",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		tokens := tokensOf(text)
		w, used := FindWhen(tokens, friday)
		for _, s := range w.Schedules(friday) {
			if len(used) != len(tokens) || s.At.IsZero() {
				t.Errorf("%q is %+v", text, s)
			}
		}
	})
}
