package store

import (
	"database/sql"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"jarvis/internal/base/spoken"
)

func TestTheRepeatsOfVersion2BecomeRules(t *testing.T) {
	t.Parallel()
	due := time.Date(2028, 2, 29, 7, 0, 0, 0, time.UTC)
	lastDay := due.AddDate(0, 1, 0).Truncate(24 * time.Hour)
	cases := []struct {
		stored string
		until  sql.NullInt64
		want   spoken.Repeat
	}{
		{stored: `{}`},
		{stored: `{}`, until: sql.NullInt64{Int64: 1, Valid: true}},
		{stored: `{"days":127}`, want: spoken.Repeat{Unit: spoken.Daily, Every: 1}},
		{stored: `{"days":62}`, want: spoken.Repeat{Unit: spoken.Weekly, Every: 1, Days: spoken.WorkDays}},
		{stored: `{"seconds":5400}`, want: spoken.Repeat{Unit: spoken.Seconds, Every: 5400}},
		{stored: `{"seconds":172800}`, want: spoken.Repeat{Unit: spoken.Daily, Every: 2}},
		{stored: `{"months":1,"day":5}`, want: spoken.Repeat{Unit: spoken.Monthly, Every: 1, Day: 5}},
		{stored: `{"months":1,"day":31}`, want: spoken.Repeat{Unit: spoken.Monthly, Every: 1, Day: 31}},
		{stored: `{"months":12,"day":29}`, want: spoken.Repeat{Unit: spoken.Yearly, Every: 1, Day: 29, Month: time.February}},
		{
			stored: `{"days":65}`, until: sql.NullInt64{Int64: lastDay.UnixMilli(), Valid: true},
			want: spoken.Repeat{Unit: spoken.Weekly, Every: 1, Days: 65, Until: lastDay.Add(24*time.Hour - time.Second)},
		},
	}
	path := filepath.Join(t.TempDir(), "data.db")
	old, _ := sql.Open("sqlite", path)
	if _, err := old.Exec(strings.Join(migrations[:2], ";") + "; PRAGMA user_version = 2"); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		old.Exec("INSERT INTO timers (label, seconds, due, kind, civil, repeat, until) VALUES ('', 0, ?, 'alarm', 1, ?, ?)",
			due.UnixMilli(), c.stored, c.until)
	}
	old.Close()
	s, err := Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	timers, err := s.Timers(t.Context())
	if err != nil || len(timers) != len(cases) {
		t.Fatalf("%d timers: %v", len(timers), err)
	}
	for i, c := range cases {
		if timers[i].Repeat != c.want || !timers[i].Due.Equal(due) {
			t.Errorf("%s is %#v", c.stored, timers[i].Repeat)
		}
	}
}
