package clock

import (
	"testing"
	"time"

	"jarvis/internal/base/store"
)

func TestAFormTakesALengthOrATime(t *testing.T) {
	t.Parallel()
	now := time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)
	pills := store.Timer{ID: 1, Kind: reminder, Label: "pills", Civil: true, Due: now.Add(time.Hour)}
	for _, c := range []struct {
		old               store.Timer
		label, when, kind string
		left              time.Duration
	}{
		{label: "pasta", when: "an hour and a half", kind: countdown, left: 90 * time.Minute},
		{label: "call Mum", when: "tomorrow at 9 am", kind: reminder, left: 21 * time.Hour},
		{when: "every weekday at 7am", kind: alarm, left: 19 * time.Hour},
		{old: pills, label: "vitamins", kind: reminder, left: time.Hour},
		{old: pills, kind: alarm, left: time.Hour},
	} {
		got, err := entered(c.old, c.label, c.when, now)
		if err != nil || got[0].Kind != c.kind || got[0].Label != c.label || left(got[0], now) != c.left {
			t.Errorf("%+v: got %+v, %v", c, got, err)
		}
	}
	for _, bad := range []string{"", "soonish", "February 30 at 9 am"} {
		if _, err := entered(store.Timer{}, "x", bad, now); err == nil {
			t.Errorf("%q was taken", bad)
		}
	}
}
