package spoken

import (
	"testing"
	"time"
)

func TestAFormsDayAndTimeAreReadAsPeopleSayThem(t *testing.T) {
	t.Parallel()
	now := time.Date(2026, 12, 25, 10, 15, 0, 0, time.UTC)
	for said, want := range map[string]string{
		"March 5th 2027": "2027-03-05 ", "the fifth of March nineteen eighty five": "1985-03-05 ", "12 June, 1990": "1990-06-12 ",
		"1990-03-05": "1990-03-05 ", "tomorrow": "2026-12-26 ", "Monday": "2026-12-28 ", "1 May 2020": "2020-05-01 ",
		"9:30 am": "09:30", "14:05": "14:05", "half past six in the evening": "18:30", "noon": "12:00", "tomorrow at 3 pm": "2026-12-26 15:00",
		"February 30 1990": "", "every Monday": "", "soon": "", "March 5th or so": "", "": "",
	} {
		m, ok := ParseMoment(said, now)
		var got string
		if m.HasDay {
			got = m.At.Format("2006-01-02 ")
		}
		if m.HasClock {
			got += m.At.Format("15:04")
		}
		if got != want || ok != (want != "") {
			t.Errorf("%q is %q, %v; want %q", said, got, ok, want)
		}
	}
}
