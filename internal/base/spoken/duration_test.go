package spoken

import (
	"testing"
	"time"
)

func TestALengthIsReadInSeconds(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]int{
		"90 secs":                      90,
		"1.5 hours":                    5400,
		"half an hour":                 1800,
		"two and a half minutes":       150,
		"a minute and a half":          90,
		"1 hour and 20 minutes":        4800,
		"2 minutes 30":                 150,
		"a hundred and twenty seconds": 120,
		"a quarter of an hour":         900,
		"5min":                         300,
		"dedh ghanta":                  5400,
		"aadha ghanta":                 1800,
		"saadhe teen minute":           210,
		"sawa ghante":                  4500,
		"pandrah minat":                900,
		"saat minute":                  420,
		"saath second":                 60,
		"das minute":                   600,
		"ek ghanta aur ten minutes":    4200,
	} {
		got, ok := ParseDuration(tokensOf(text))
		if !ok || got != want {
			t.Errorf("%q is %d (%v), want %d", text, got, ok, want)
		}
	}
}

func TestWhatIsNotWhollyALengthIsRefused(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"five", "minutes", "five twenty minutes", "3 minutes 2 hours", "0 seconds", "the minutes", "2 days 30"} {
		if got, ok := ParseDuration(tokensOf(text)); ok {
			t.Errorf("%q is %d", text, got)
		}
	}
}

func TestTheFirstLengthInASentenceIsFoundWhole(t *testing.T) {
	t.Parallel()
	got, found := FindDuration("give me an hour and ten minutes, not 2 hours")
	if !found || got != 4200 {
		t.Errorf("got %d (%v)", got, found)
	}
}

func TestALengthIsWrittenInEnglishToTheSecond(t *testing.T) {
	t.Parallel()
	for length, want := range map[time.Duration]string{
		1400 * time.Millisecond:    "1 second",
		90 * time.Minute:           "1 hour and 30 minutes",
		49*time.Hour + time.Minute: "2 days, 1 hour and 1 minute",
	} {
		if got := Length(length); got != want {
			t.Errorf("%v is %q, want %q", length, got, want)
		}
	}
}

// A length that has been read is passed on in words, and must then read as the same length.
func FuzzDuration(f *testing.F) {
	for _, seed := range []string{
		"an hour and a half", "2 minutes 30", "dedh ghanta", "three point five days", "1,000 seconds and 1e9 hours", "sawa do sau minute",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		seconds, found := FindDuration(text)
		if !found {
			return
		}
		said := Length(time.Duration(seconds) * time.Second)
		again, _ := ParseDuration(tokensOf(said))
		if seconds < 1 || again != seconds {
			t.Errorf("%q is %d seconds, said as %q, which is %d", text, seconds, said, again)
		}
	})
}

func TestFractionsAreReadWhole(t *testing.T) {
	t.Parallel()
	for text, minutes := range map[string]int{
		"3/4 of an hour": 45, "1 1/2 hours": 90, "aadhe ghante": 30, "paun ghanta": 45, "adhai ghante": 150, "a third of an hour": 20,
		"an hour and a quarter": 75, "hour and a half": 90, "5 more minutes": 5, "another minute": 1, "1:30 hours": 90, "pachhattar minute": 75,
	} {
		if got, ok := ParseDuration(tokensOf(text)); !ok || got != minutes*60 {
			t.Errorf("%q is %d s", text, got)
		}
	}
	for text, want := range map[string]float64{
		"half a million": 5e5, "two and a half thousand": 2500, "dedh sau": 150, "saadhe teen hazaar": 3500,
		"aadha lakh": 5e4, "0.5 million": 5e5,
	} {
		if got, ok := ParseNumber(tokensOf(text)); !ok || got != want {
			t.Errorf("%q is %v", text, got)
		}
	}
}
