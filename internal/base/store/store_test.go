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
	path := filepath.Join(t.TempDir(), "मेरा घर #1 100%", "jarvis.db")
	os.Mkdir(filepath.Dir(path), 0o700)
	want := Turn{
		ID: 1, At: time.UnixMilli(1e12), Heard: "type '; DROP TABLE turns", Reply: "Done.", Outcome: event.Completed,
		Actions: []Action{{"type_text", json.RawMessage(`{"text":"x"}`), event.OK, "typed"}}, Timings: event.Timings{Acting: 5},
	}
	s, err := Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	s.AddTurn(t.Context(), want)
	s.Close()

	if s, err = Open(t.Context(), path); err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	if got, err := s.SearchTurns(t.Context(), ""); err != nil || !reflect.DeepEqual(got, []Turn{want}) {
		t.Errorf("got %+v, %v", got, err)
	}
	if info, _ := os.Stat(path); info.Size() == 0 {
		t.Error("the data went to another file")
	}
}

func TestAFileThatCannotBeReadIsKept(t *testing.T) {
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

func TestTheJournalIsCapped(t *testing.T) {
	s, _ := Open(t.Context(), filepath.Join(t.TempDir(), "a.db"))
	defer s.Close()
	for _, c := range []struct{ changes, size, kept int }{{JournalEntries + 5, 1, JournalEntries}, {5, JournalBytes / 3, 3}} {
		for range c.changes {
			s.AddChange(t.Context(), Change{Content: make([]byte, c.size)})
		}
		var kept int
		s.db.QueryRow("SELECT count(*) FROM journal").Scan(&kept)
		if last, err := s.LastChange(t.Context()); err != nil || kept != c.kept || len(last.Content) != c.size {
			t.Errorf("%+v: kept %d (%v)", c, kept, err)
		}
	}
}

func TestTimersOfVersion1AreKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.db")
	old, _ := sql.Open("sqlite", path)
	old.Exec(migrations[0] + "; PRAGMA user_version = 1; INSERT INTO timers VALUES (7, 'tea', 300, 1000000000000)")
	old.Close()
	s, err := Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	want := Timer{ID: 7, Kind: "timer", Label: "tea", Length: 5 * time.Minute, Due: time.UnixMilli(1e12).UTC()}
	if got, err := s.Timers(t.Context()); len(got) != 1 || got[0] != want {
		t.Errorf("got %+v, %v", got, err)
	}
}
