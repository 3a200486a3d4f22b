package spoken

import (
	"testing"
	"time"
)

func TestARepeatIsReadBackFromItsOwnWords(t *testing.T) {
	t.Parallel()
	all := []Repeat{{Seconds: 60}, {Seconds: 3600}, {Seconds: 5400}, {Seconds: 2 * 86400}, {Months: 1, Day: 25}, {Months: 12, Day: 25}}
	for days := range everyDay {
		all = append(all, Repeat{Days: days + 1})
	}
	for _, r := range all {
		got := whenOf(r.String() + " at 11 am").Schedules(friday)
		if len(got) != 1 || got[0].Repeat != r {
			t.Errorf("%q is %+v", r, got)
		}
	}
}

func TestAMonthlyRepeatKeepsItsDayPastAShortMonth(t *testing.T) {
	t.Parallel()
	r := Repeat{Months: 1, Day: 31}
	at := time.Date(2027, 1, 31, 9, 0, 0, 0, time.UTC)
	for _, want := range []string{"Feb 28", "Mar 31", "Apr 30"} {
		at = r.Next(at, at)
		if at.Format("Jan 2") != want {
			t.Errorf("got %v, want %s", at, want)
		}
	}
}

func TestAnIntervalSkipsWhatWasMissedAndKeepsItsBeat(t *testing.T) {
	t.Parallel()
	got := Repeat{Seconds: 3600}.Next(friday, friday.Add(150*time.Minute))
	if want := friday.Add(3 * time.Hour); !got.Equal(want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
