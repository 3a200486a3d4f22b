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
		line := strings.TrimSpace(s.At.Format("Jan 2 15:04 ") + s.RepeatInWords())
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
		"har Monday 5 January tak 8 baje":       "Dec 28 08:00 every Monday until January 5 2027",
	})
}

func TestARepeatIsReadWithItsEnd(t *testing.T) {
	t.Parallel()
	checkSchedules(t, map[string]string{
		"every weekday at 7":                  "Dec 28 07:00 every weekday",
		"Mondays and Thursdays at 6 pm":       "Dec 28 18:00 every Monday and Thursday",
		"weekly at 6 pm":                      "Dec 25 18:00 every Friday",
		"every 90 minutes":                    "Dec 25 11:45 every 1 hour and 30 minutes",
		"every month on the 31st at 9 am":     "Dec 31 09:00 every month on the 31st",
		"every Sunday at 8 am for four weeks": "Dec 27 08:00 every Sunday until January 21 2027",
		"at 8 pm for two weeks":               "Dec 25 20:00 every day until January 7 2027",
		"every night at 10 until January 2nd": "Dec 25 22:00 every day until January 2 2027",
	})
}

func TestRangesExceptionsAndRhythmsAreReadWhole(t *testing.T) {
	t.Parallel()
	const sixDays = "every Monday and Tuesday and Wednesday and Thursday and Friday and Saturday"
	for text, want := range map[string]string{
		"7 am Monday to Friday":                          "Dec 28 07:00 every weekday",
		"Mon-Wed at 7":                                   "Dec 28 07:00 every Monday and Tuesday and Wednesday",
		"Somvar se shukravar tak subah 7 baje":           "Dec 28 07:00 every weekday",
		"at 7 every day except Sunday":                   "Dec 26 07:00 " + sixDays,
		"Sunday ko chhod kar roz subah saat baje":        "Dec 26 07:00 " + sixDays,
		"daily at 7 but not on Saturdays and Sundays":    "Dec 28 07:00 every weekday",
		"every day at 7 except tomorrow":                 "Dec 27 07:00 every day except December 26 2026",
		"weekdays at 7 but not this Monday":              "Dec 29 07:00 every weekday except December 28 2026",
		"every other day at 9 am":                        "Dec 26 09:00 every 2 days",
		"har teesre din subah 9 baje":                    "Dec 26 09:00 every 3 days",
		"every other Monday at 9 am":                     "Dec 28 09:00 every 2 weeks on Mondays",
		"the first Monday of the month at 9 am":          "Jan 4 09:00 every month on the first Monday",
		"har mahine ke pehle somvar ko subah 9 baje":     "Jan 4 09:00 every month on the first Monday",
		"the last Friday of January at noon":             "Jan 29 12:00",
		"on the last day of every month at 9 am":         "Dec 31 09:00 every month on the 31st",
		"on the first of every month at 9 am":            "Jan 1 09:00 every month on the 1st",
		"har mahine ki paanch tareekh ko subah das baje": "Jan 5 10:00 every month on the 5th",
		"every year on March 3rd at 9 am":                "Mar 3 09:00 every year on the 3rd of March",
		"every day at 8 am starting Monday":              "Dec 28 08:00 every day",
		"from January 3rd to January 7th at 8 am":        "Jan 3 08:00 every day until January 7 2027",
		"every day next week at 8 am":                    "Dec 28 08:00 every day until January 3 2027",
		"Tuesday next week at 8 am":                      "Dec 29 08:00",
		"a week from Monday at 8 am":                     "Jan 4 08:00",
		"in 3 months at 8 am":                            "Mar 25 08:00",
		"this weekend at 9":                              "Dec 26 09:00 every Saturday and Sunday until December 27 2026",
		"on Monday and Wednesday at 7":                   "Dec 28 07:00 every Monday and Wednesday until December 31 2026",
		"every 2 hours from 9 to 5 on weekdays":          "Dec 25 11:00 every 2 hours on weekdays from 9 AM to 5 PM",
		"every 10 minutes until 5 pm":                    "Dec 25 10:25 every 10 minutes until December 25 2026 until 5:00 PM",
		"twice a day at 8 am and 8 pm":                   "Dec 26 08:00 every day; Dec 25 20:00 every day",
		"tomorrow at 7 and 7:30 pm":                      "Dec 26 19:00; Dec 26 19:30",
		"10 minutes before 5 pm":                         "Dec 25 16:50",
		"7 minutes to midnight":                          "Dec 25 23:53",
		"on 2027-01-15 at 9 am":                          "Jan 15 09:00",
		"2027-01-15T21:30":                               "Jan 15 21:30",
		"on 15/01 at 9 am":                               "Jan 15 09:00",
		"on 1/15/27 at 9 am":                             "Jan 15 09:00",
		"15.01.2027 at 9 am":                             "Jan 15 09:00",
		"on New Year's Eve at 11 pm":                     "Dec 31 23:00",
		"कल सुबह साढ़े छह बजे":                           "Dec 26 06:30",
		"हर मंगलवार शाम ५ बजे":                           "Dec 29 17:00 every Tuesday",
		"next week at 8 am":                              "",
		"twice a day at 8 am":                            "",
	} {
		w, whole := ParseWhen(text, friday)
		if got := describe(w); got != want || !whole {
			t.Errorf("%q is %q (whole: %v), want %q", text, got, whole, want)
		}
	}
}

func TestADayThatThereIsNotIsNoticed(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]bool{
		"February 30 at 9 am": true, "on 31/04": true, "2027-02-29": true, "2027-13-01": true, "the 32nd": true,
		"Monday January 5th": true, "Tuesday January 5th": false, "February 29": false, "the 31st": false,
	} {
		if w := whenOf(text); w.Impossible(friday) != want || (want && w.Schedules(friday) != nil) {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

func TestAQuestionMayNameSeveralDaysOrPastOnes(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"this weekend": "Dec 26 to Dec 27", "next week": "Dec 28 to Jan 3", "the rest of the week": "Dec 25 to Dec 27",
		"for the next 3 days": "Dec 25 to Dec 27", "agle mahine": "Jan 1 to Jan 31", "yesterday": "Dec 24 to Dec 24",
		"last Monday": "Dec 21 to Dec 21", "100 days from now": "Apr 4 to Apr 4", "3 weeks ago": "Dec 4 to Dec 4",
		"Mondays in January": "Jan 4 to Jan 25", "the end of next month": "Jan 31 to Jan 31",
	} {
		w, whole := ParseWhen(text, friday)
		days := w.Dates(friday)
		if !whole || days == nil || days[0].Format("Jan 2 to ")+days[len(days)-1].Format("Jan 2") != want {
			t.Errorf("%q is %v (whole: %v), want %s", text, days, whole, want)
		}
	}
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
		"every 7 hours from 1 to 2 on sundays", "every 1000 years on the fifth monday of feb at 5", "1/1/", "end of",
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
