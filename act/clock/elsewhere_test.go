package clock

import (
	"testing"
	"time"
)

func TestTimesAreConvertedAndDaysCounted(t *testing.T) {
	t.Parallel()
	now := time.Date(2027, time.March, 20, 9, 0, 0, 0, time.UTC) // New York has changed its clocks, and London has not
	for p, want := range map[datetimeParams]string{
		{At: "3 pm", From: "London", Place: "New York"}: "3:00 PM on Saturday in London is 11:00 AM on Saturday in New York",
		{At: "11 pm", Place: "Tokyo"}:                   "11:00 PM on Saturday in your time zone is 8:00 AM on Sunday in Tokyo",
		{Part: "days", Day: "14 April"}:                 "It's 25 days until Wednesday, April 14, 2027",
	} {
		if got, err := p.tell(now); err != nil || got.Reply.In(nil)[:len(want)] != want {
			t.Errorf("%+v gives %q (%v)", p, got.Reply.In(nil), err)
		}
	}
}
