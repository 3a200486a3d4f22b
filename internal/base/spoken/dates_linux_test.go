package spoken

import "testing"

func TestTheRegionDecidesWhichFigureIsTheMonth(t *testing.T) {
	for locale, want := range map[string]string{"en_US.UTF-8": "Mar 4 09:00", "en_IN": "Apr 3 09:00", "C": "Apr 3 09:00"} {
		t.Setenv("LC_ALL", locale)
		checkSchedules(t, map[string]string{"on 3/4 at 9 am": want, "on 15/01 at 9 am": "Jan 15 09:00"})
	}
}
