package store

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"jarvis/internal/base/lang"
)

func TestADamagedFileIsReportedSetAsideAndSalvaged(t *testing.T) {
	t.Parallel()
	const page, turns = 4096, 300
	whole := open(t)
	whole.PutFact(t.Context(), Fact{Text: "I like tea"})
	whole.PutTimers(t.Context(), Timer{Kind: "timer", Due: time.Now()})
	whole.db.Exec(`WITH RECURSIVE n(id) AS (SELECT 1 UNION SELECT id + 1 FROM n WHERE id < ?)
		INSERT INTO turns SELECT id, 0, ?, '', '', 'null', '', '{}', 0 FROM n`, turns, strings.Repeat("word ", 100))
	whole.Scrub(t.Context())
	file, _ := os.ReadFile(whole.path)
	hole := bytes.Index(file, []byte("word word"))/page*page + 10*page
	holed := slices.Concat(file[:hole], make([]byte, 2*page), file[hole+2*page:])
	for name, c := range map[string]struct {
		file  []byte
		least Salvage
	}{
		"a hole":    {file: holed, least: Salvage{Turns: turns - 16, Facts: 1, Timers: 1}},
		"cut short": {file: file[:hole], least: Salvage{Turns: 60}},
		"no SQLite": {file: bytes.Repeat([]byte("rubbish "), 1000)},
	} {
		path, reports := t.TempDir()+"/jarvis.db", []error{}
		os.WriteFile(path, c.file, 0o600)
		s, err := OpenAnyway(t.Context(), path, func(err error) { reports = append(reports, err) })
		if err != nil {
			t.Fatal(err)
		}
		if err := s.Check(t.Context()); !IsFault(err) || lang.Remedy(err) != "jarvis repair" {
			t.Errorf("%s: the check gave %v", name, err)
		}
		saved, err := s.Repair(t.Context())
		aside, _ := os.ReadFile(saved.Aside)
		tooFew := saved.Turns < c.least.Turns || saved.Facts < c.least.Facts || saved.Timers < c.least.Timers
		if err != nil || tooFew || !bytes.Equal(aside, c.file) {
			t.Errorf("%s: saved %+v, %v", name, saved, err)
		}
		found, _ := s.FactsWith(t.Context(), "tea")
		if err := s.Check(t.Context()); err != nil || len(found) != saved.Facts || len(reports) != 2 || reports[1] != nil {
			t.Errorf("%s: afterwards %v, with %d facts found and the reports %v", name, err, len(found), reports)
		}
		s.Close()
	}
}

func TestAFullDiskIsNamedUntilThereIsRoomAgain(t *testing.T) {
	t.Parallel()
	s := open(t)
	var report error
	s.report = func(err error) { report = err }
	long := Turn{Heard: strings.Repeat("word ", 5000)}
	s.db.Exec("PRAGMA max_page_count = 1")
	if err := s.AddTurn(t.Context(), long); !IsFault(err) || !strings.Contains(fmt.Sprint(report), "is full") {
		t.Errorf("got %v, and reported %v", err, report)
	}
	s.db.Exec("PRAGMA max_page_count = 100000")
	if err := s.AddTurn(t.Context(), long); err != nil || report != nil {
		t.Errorf("got %v, and still reported %v", err, report)
	}
}
