package store

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"jarvis/internal/base/event"
)

func TestTurnsSurviveReopeningInAnyFolder(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "मेरा घर #1 100%", "jarvis.db")
	os.Mkdir(filepath.Dir(path), 0o700)
	want := Turn{
		ID: 1, At: time.UnixMilli(1e12), Heard: "type '; DROP TABLE turns", Reply: "Done.", Outcome: event.Completed,
		Actions: []Action{{Tool: "type_text", Params: json.RawMessage(`{"text":"x"}`), Status: event.OK, Result: "typed"}},
		Timings: event.Timings{Acting: 5},
	}
	s, err := Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	s.AddTurn(t.Context(), want)
	s.Close()

	s, err = Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	got, err := s.SearchTurns(t.Context(), "")
	if err != nil || !reflect.DeepEqual(got, []Turn{want}) {
		t.Errorf("got %+v, %v", got, err)
	}
	if info, _ := os.Stat(path); info.Size() == 0 {
		t.Error("the data went to another file")
	}
}

func TestAFileThatCannotBeReadIsKept(t *testing.T) {
	t.Parallel()
	newer, garbage := filepath.Join(t.TempDir(), "a.db"), filepath.Join(t.TempDir(), "b.db")
	s, _ := Open(t.Context(), newer)
	s.db.Exec("PRAGMA user_version = 99")
	s.Close()
	os.WriteFile(garbage, bytes.Repeat([]byte("not SQLite "), 100), 0o600)
	for path, want := range map[string]string{newer: "version 99", garbage: "not a database"} {
		before, _ := os.ReadFile(path)
		if _, err := Open(t.Context(), path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
			t.Errorf("the file with %s was changed", want)
		}
	}
}

func open(t *testing.T) *Store {
	s, err := Open(t.Context(), filepath.Join(t.TempDir(), "a.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

// journalled gives the number of changes, and the oldest one's id.
func journalled(s *Store) (count, oldest int) {
	s.db.QueryRow("SELECT count(*), min(id) FROM journal").Scan(&count, &oldest)
	return count, oldest
}

func TestAFullJournalForgetsItsOldestChange(t *testing.T) {
	t.Parallel()
	s := open(t)
	s.db.Exec(`WITH RECURSIVE n(id) AS (SELECT 1 UNION SELECT id + 1 FROM n WHERE id < ?)
		INSERT INTO journal SELECT id, 0, '', '', '', NULL, 0 FROM n`, JournalEntries)
	s.AddChange(t.Context(), Change{Summary: "the newest"})
	if count, oldest := journalled(s); count != JournalEntries || oldest != 2 {
		t.Errorf("kept %d changes, from number %d", count, oldest)
	}
	last, err := s.LastChange(t.Context())
	if err != nil || last.Summary != "the newest" {
		t.Errorf("got %+v, %v", last, err)
	}
}

func TestTheJournalKeepsTheNewestChangesThatFitItsBytes(t *testing.T) {
	t.Parallel()
	s := open(t)
	for range 5 {
		s.AddChange(t.Context(), Change{Content: make([]byte, 100)})
	}
	s.trimJournal(t.Context(), JournalEntries, 300)
	if count, oldest := journalled(s); count != 3 || oldest != 3 {
		t.Errorf("kept %d changes, from number %d", count, oldest)
	}
}

func TestAFactIsFoundByAnyFormOfAWordUntilItIsForgotten(t *testing.T) {
	t.Parallel()
	s := open(t)
	want := Fact{ID: 1, At: time.UnixMilli(1e12), Text: "I parked on level two", Vector: []float32{1, -2}}
	s.PutFact(t.Context(), Fact{At: want.At, Text: want.Text})
	s.PutFact(t.Context(), want)
	if got, err := s.Facts(t.Context()); !reflect.DeepEqual(got, []Fact{want}) {
		t.Errorf("got %+v, %v", got, err)
	}
	if ids, err := s.FactsWith(t.Context(), `"parking`); len(ids) != 1 {
		t.Errorf("got %v, %v", ids, err)
	}
	s.DeleteFact(t.Context(), want.ID)
	if ids, err := s.FactsWith(t.Context(), "parking"); len(ids) != 0 || err != nil {
		t.Errorf("got %v, %v", ids, err)
	}
}

func TestAShiftMovesCountdownsAndLeavesAlarms(t *testing.T) {
	t.Parallel()
	s := open(t)
	due := time.UnixMilli(1e12).UTC()
	countdown := Timer{ID: 1, Series: 8, Kind: "timer", Length: time.Minute, Due: due}
	alarm := Timer{ID: 2, Series: 9, Kind: "alarm", Due: due, Civil: true, Ringing: true}
	alarm.Skipped = []time.Time{due}
	s.PutTimers(t.Context(), countdown, alarm)
	s.ShiftTimers(t.Context(), time.Hour)
	countdown.Due = due.Add(time.Hour)
	if got, err := s.Timers(t.Context()); !reflect.DeepEqual(got, []Timer{countdown, alarm}) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestTimersOfVersion1AreKept(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "a.db")
	old, _ := sql.Open("sqlite", path)
	old.Exec(migrations[0] + "; PRAGMA user_version = 1; INSERT INTO timers VALUES (7, 'tea', 300, 1000000000000)")
	old.Close()
	s, err := Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	want := Timer{ID: 7, Series: 7, Kind: "timer", Label: "tea", Length: 5 * time.Minute, Due: time.UnixMilli(1e12).UTC()}
	if got, err := s.Timers(t.Context()); len(got) != 1 || !reflect.DeepEqual(got[0], want) {
		t.Errorf("got %+v, %v", got, err)
	}
}
