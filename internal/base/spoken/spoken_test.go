package spoken

import (
	"strings"
	"testing"
	"time"
)

// friday is 10:15 on Friday 25 December 2026.
var friday = time.Date(2026, 12, 25, 10, 15, 0, 0, time.FixedZone("IST", 19800))

func TestDurations(t *testing.T) {
	for text, want := range map[string]int{
		"90 secs": 90, "1.5 hours": 5400, "half an hour": 1800, "two and a half minutes": 150, "a minute and a half": 90,
		"1 hour and 20 minutes": 4800, "2 minutes 30": 150, "a hundred and twenty seconds": 120, "a quarter of an hour": 900, "5min": 300,
		"dedh ghanta": 5400, "aadha ghanta": 1800, "saadhe teen minute": 210, "sawa ghante": 4500, "pandrah minat": 900, "saat minute": 420, "saath second": 60, "das minute": 600,
		"five": 0, "minutes": 0, "five twenty minutes": 0, "3 minutes 2 hours": 0, "0 seconds": 0, "the minutes": 0,
	} {
		if got, ok := ParseDuration(Tokenise(text).Tokens); ok != (want > 0) || (ok && got != want) {
			t.Errorf("%q is %d (%v), want %d", text, got, ok, want)
		}
	}
}

func TestMoments(t *testing.T) {
	for text, want := range map[string]string{
		"at 5": "Dec 25 17:00", "at 11": "Dec 25 11:00", "7:30": "Dec 25 19:30", "07:30": "Dec 26 07:30", "at 18.45": "Dec 25 18:45", "6 a.m.": "Dec 26 06:00",
		"for seven thirty am": "Dec 26 07:30", "at 630 PM": "Dec 25 18:30", "six oh five pm": "Dec 25 18:05", "12 am": "Dec 26 00:00", "at 12": "Dec 25 12:00",
		"half past five": "Dec 25 17:30", "quarter to one": "Dec 25 12:45", "midnight": "Dec 26 00:00", "tonight at 1": "Dec 26 01:00",
		"ten o'clock tomorrow morning": "Dec 26 10:00", "tomorrow at 3": "Dec 26 15:00", "at 9:03 in the evening": "Dec 25 21:03", "this evening": "Dec 25 18:00",
		"Friday at 9 am": "Jan 1 09:00", "Friday at 9 pm": "Dec 25 21:00", "next Friday at 9 pm": "Jan 1 21:00", "on August 17th at noon": "Aug 17 12:00",
		"the 3rd of January at 8 am": "Jan 3 08:00", "in half an hour": "Dec 25 10:45", "2 hours from now": "Dec 25 12:15", "in 2 days at 4 pm": "Dec 27 16:00",
		"saadhe paanch baje": "Dec 25 17:30", "kal subah saadhe paanch baje": "Dec 26 05:30", "dedh baje": "Dec 25 13:30", "paune aath baje raat ko": "Dec 25 19:45",
		"paanch baj kar das minute": "Dec 25 17:10", "parso shaam 6 baje": "Dec 27 18:00", "dedh ghante baad": "Dec 25 11:45", "somvar ko sava nau baje": "Dec 28 09:15",
		"9 am and 6 pm tomorrow":                  "Dec 26 09:00; Dec 26 18:00",
		"every weekday at 7":                      "Dec 28 07:00 every weekday",
		"Mondays and Thursdays at 6 pm":           "Dec 28 18:00 every Monday and Thursday",
		"har din subah 8 baje aur shaam 6 baje":   "Dec 26 08:00 every day; Dec 25 18:00 every day",
		"every 90 minutes":                        "Dec 25 11:45 every 1 hour and 30 minutes",
		"every month on the 31st at 9 am":         "Dec 31 09:00 every month",
		"every Sunday at 8 am for four weeks":     "Dec 27 08:00 every Sunday until Jan 22",
		"every night at 10 until January 2nd":     "Dec 25 22:00 every day until Jan 2",
		"at 5 to book a table for 8 pm on Monday": "Dec 25 17:00",
		"to take my morning pills at 8":           "Dec 26 08:00",
		"tomorrow":                                "", "to look at 3 houses": "", "what to do": "", "call Sam": "", "at 25:00": "", "for 2 people": "",
	} {
		w, _ := FindWhen(Tokenise(text).Tokens, friday)
		var got []string
		for _, s := range w.Schedules(friday) {
			line := strings.TrimSpace(s.At.Format("Jan 2 15:04 ") + s.Repeat.String())
			if !s.Until.IsZero() {
				line += s.Until.Format(" until Jan 2")
			}
			got = append(got, line)
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%q is %q, want %q", text, got, want)
		}
	}
}

func TestARepeatIsReadBackFromItsOwnWords(t *testing.T) {
	all := []Repeat{{Seconds: 60}, {Seconds: 3600}, {Seconds: 5400}, {Seconds: 2 * 86400}, {Months: 1, Day: 25}, {Months: 12, Day: 25}}
	for days := range everyDay {
		all = append(all, Repeat{Days: days + 1})
	}
	for _, r := range all {
		w, _ := FindWhen(Tokenise(r.String()+" at 11 am").Tokens, friday)
		if got := w.Schedules(friday); len(got) != 1 || got[0].Repeat != r {
			t.Errorf("%q is %+v", r, got)
		}
	}
}

func TestAMonthlyRepeatKeepsItsDayPastAShortMonth(t *testing.T) {
	r, at := Repeat{Months: 1, Day: 31}, time.Date(2027, 1, 31, 9, 0, 0, 0, time.UTC)
	for _, want := range []string{"Feb 28", "Mar 31", "Apr 30"} {
		if at = r.Next(at, at); at.Format("Jan 2") != want {
			t.Errorf("got %v, want %s", at, want)
		}
	}
}

func FuzzWhen(f *testing.F) {
	for _, seed := range []string{"every 5 minutes at 31 feb 2099", "half to 0 baj kar", "0 baje", "har", "may the", "until", "every 1 s in 999999 days at 5"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		tokens := Tokenise(text).Tokens
		w, used := FindWhen(tokens, friday)
		for _, s := range w.Schedules(friday) {
			if len(used) != len(tokens) || s.At.IsZero() {
				t.Errorf("%q is %+v", text, s)
			}
		}
	})
}

// A length that has been read is said back to the user, and must then read as the same length.
func FuzzDuration(f *testing.F) {
	for _, seed := range []string{"an hour and a half", "2 minutes 30", "dedh ghanta", "three point five days", "1,000 seconds and 1e9 hours", "sawa do sau minute"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		seconds, found := FindDuration(text)
		if said := Length(time.Duration(seconds) * time.Second); found {
			if again, _ := ParseDuration(Tokenise(said).Tokens); seconds < 1 || again != seconds {
				t.Errorf("%q is %d seconds, said as %q, which is %d", text, seconds, said, again)
			}
		}
	})
}
