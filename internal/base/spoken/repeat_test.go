package spoken

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
)

func randomRepeat(random *rand.Rand) Repeat {
	r := Repeat{Unit: Seconds + Unit(random.IntN(5)), Every: 1 + random.IntN(2)*random.IntN(4)}
	someDays := 1 + Days(random.IntN(int(EveryDay)-1))
	switch {
	case r.Unit == Seconds:
		r.Every = []int{60, 600, 1800, 3600, 7200, 5400}[random.IntN(6)]
		if random.IntN(2) == 0 {
			r.Days, r.FromHour, r.ToHour = someDays, 6+random.IntN(5), 12+random.IntN(10)
		}
	case r.Unit == Weekly:
		r.Days = someDays
	case r.Unit >= Monthly && random.IntN(2) == 0:
		r.Days, r.Nth = only(time.Weekday(random.IntN(7))), []int{1, 2, 3, 4, -1}[random.IntN(5)]
	case r.Unit >= Monthly:
		r.Day = 1 + random.IntN(28)
	}
	if r.Unit == Yearly {
		r.Month = time.Month(1 + random.IntN(12))
	}
	if random.IntN(3) == 0 {
		r.Until = endOf(dayOf(Civil(friday)).AddDate(7, 0, random.IntN(300)))
	}
	return r
}

func TestARepeatIsReadBackFromItsOwnWordsAndItsRule(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 9))
	for range 500 {
		r, words := randomRepeat(random), ""
		if words = r.String(); r.Unit != Seconds {
			words += " at 11 am"
		}
		w, whole := ParseWhen(words, friday)
		if got := w.Schedules(friday); !whole || len(got) != 1 || got[0].Repeat != r {
			t.Fatalf("%q is %#v, want %#v", words, got, r)
		}
		var read Repeat
		rule, _ := r.MarshalText()
		if err := read.UnmarshalText(rule); err != nil || read != r {
			t.Fatalf("%s is %#v, want %#v: %v", rule, read, r, err)
		}
	}
}

// The expected times come from counting days here, and so owe nothing to the rules.
func TestRandomSchedulesInPeoplesWordsRingWhenTheySay(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(2, 9))
	hindiDays := strings.Fields("ravivar somvar mangalvar budhvar guruvar shukravar shanivar")
	for range 500 {
		hour, minute := 1+random.IntN(11), 5*random.IntN(12)
		a, b := time.Weekday(random.IntN(7)), time.Weekday(random.IntN(7))
		nth, date := 1+random.IntN(4), 1+random.IntN(28)
		inRange := func(d time.Time) bool { return (d.Weekday()-a+7)%7 <= (b-a+7)%7 }
		isNth := func(d time.Time) bool { return d.Weekday() == a && (d.Day()+6)/7 == nth }
		kinds := []struct {
			english, hindi string
			rings          func(day time.Time) bool
		}{
			{fmt.Sprintf("%s to %s", a, b), hindiDays[a] + " se " + hindiDays[b] + " tak", inRange},
			{fmt.Sprintf("every day except %s", a), hindiDays[a] + " ko chhod kar roz", func(d time.Time) bool { return d.Weekday() != a }},
			{fmt.Sprintf("on %ss and %ss", a, b), "har " + hindiDays[a] + " aur " + hindiDays[b], func(d time.Time) bool {
				return d.Weekday() == a || d.Weekday() == b
			}},
			{
				fmt.Sprintf("the %s %s of every month", Ordinal(nth), a),
				"har mahine ke " + strings.Fields("pehle dusre teesre chauthe")[nth-1] + " " + hindiDays[a] + " ko", isNth,
			},
			{"monthly on the " + Ordinal(date), fmt.Sprintf("har mahine %d tareekh ko", date), func(d time.Time) bool { return d.Day() == date }},
		}
		kind := kinds[random.IntN(len(kinds))]
		words := []string{
			fmt.Sprintf("%s at %d:%02d pm", kind.english, hour, minute),
			fmt.Sprintf("at %d:%02d %s", hour+12, minute, kind.english),
			InWords(fmt.Sprintf("at %d minutes past %d in the evening", minute%30+5, hour)) + " " + kind.english,
			fmt.Sprintf("%s shaam %d baj kar %d minute", kind.hindi, hour, minute%30+5),
		}
		way := random.IntN(len(words))
		if way >= 2 {
			minute = minute%30 + 5
		}
		w, whole := ParseWhen(words[way], friday)
		schedules := w.Schedules(friday)
		if !whole || len(schedules) != 1 {
			t.Fatalf("%q is %v", words[way], schedules)
		}
		got := Civil(friday)
		for want, rung := time.Date(2026, 12, 25, hour+12, minute, 0, 0, time.UTC), 0; rung < 5; want = want.AddDate(0, 0, 1) {
			if !kind.rings(want) {
				continue
			}
			if got, rung = schedules[0].Next(got), rung+1; !got.Equal(want) {
				t.Fatalf("%q rings at %v, want %v", words[way], got, want)
			}
		}
	}
}

func TestAMonthlyRepeatKeepsItsDayPastAShortMonth(t *testing.T) {
	t.Parallel()
	r := Repeat{Unit: Monthly, Every: 1, Day: 31}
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
	start := Civil(friday).Add(time.Second / 3)
	got := Repeat{Unit: Seconds, Every: 3600}.Next(start, start.Add(150*time.Minute))
	if want := start.Add(3 * time.Hour); !got.Equal(want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
