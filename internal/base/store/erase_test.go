package store

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"jarvis/internal/base/traces"
)

const marker = "zebrafish"

// holders lists the files beside the store, its log too, that hold the marker.
func holders(s *Store) (names []string) {
	files, _ := filepath.Glob(filepath.Join(filepath.Dir(s.path), "*"))
	for _, file := range files {
		if data, _ := os.ReadFile(file); bytes.Contains(bytes.ToLower(data), []byte(marker)) {
			names = append(names, filepath.Base(file))
		}
	}
	return names
}

// fill mixes turns that tell of the marker with others, and rewrites them, so that rows move from page to page.
func fill(t *testing.T, s *Store, at time.Time) {
	for i := range 20 {
		turn := Turn{At: time.Now(), Heard: fmt.Sprint("question ", i)}
		if i%4 == 0 {
			turn = Turn{At: at, Heard: "my pet?", Reply: "A Zebrafish.", Actions: []Action{{Params: json.RawMessage(`{"a":"x\nzebrafish"}`)}}}
		}
		turn.ID, _ = s.PutTurn(t.Context(), turn)
		turn.Think = strings.Repeat("thinking ", 40*i)
		s.PutTurn(t.Context(), turn)
	}
	s.AddExchange(t.Context(), Exchange{At: at, Content: json.RawMessage(`"zebrafish"`)})
	if len(holders(s)) == 0 {
		t.Fatal("the marker was never stored")
	}
}

func TestErasingLeavesNoByteAndReachesTheTurnsThatWereRunning(t *testing.T) {
	t.Parallel()
	s, began := open(t), time.Now()
	fill(t, s, began.AddDate(1, 0, 0))
	s.AddChange(t.Context(), Change{Summary: marker, Content: []byte(marker)})
	os.WriteFile(s.path+asideMark+"1", []byte(marker), 0o600)
	if err := s.Erase(t.Context()); err != nil {
		t.Fatal(err)
	}
	s.AddTurn(t.Context(), Turn{At: began, Heard: marker})
	s.AddExchange(t.Context(), Exchange{Began: began, Content: json.RawMessage(`"zebrafish"`)})
	s.AddTurn(t.Context(), Turn{At: time.Now().Add(time.Second), Heard: "a later one"})
	if turns, _ := s.SearchTurns(t.Context(), ""); len(turns) != 1 || holders(s) != nil {
		t.Errorf("%d turns are left, and the marker is in %q", len(turns), holders(s))
	}
}

func TestForgettingLeavesNoByteAndSparesTheOtherTurns(t *testing.T) {
	t.Parallel()
	s, began := open(t), time.Now()
	s.PutFact(t.Context(), Fact{Text: "My pet is a zebrafish"})
	fill(t, s, began)
	s.AddTurn(t.Context(), Turn{At: began, Heard: "find a pet shop"})
	facts, _ := s.Facts(t.Context())
	if err := s.Forget(t.Context(), facts[0], traces.Words{"pet", marker}, "ticket"); err != nil {
		t.Fatal(err)
	}
	s.AddTurn(t.Context(), Turn{At: began, Heard: "forget my pet", Reply: "Forgotten: My pet is a zebrafish"})
	all, _ := s.SearchTurns(t.Context(), "")
	if pets, _ := s.SearchTurns(t.Context(), "pet"); len(all) != 22 || len(pets) != 1 || holders(s) != nil {
		t.Errorf("%d turns are left, with %+v, and the marker is in %q", len(all), pets, holders(s))
	}
	if held := s.Redeem("ticket"); len(held) != 1 || held[0].Text != facts[0].Text {
		t.Errorf("got %+v back", held)
	}
}

func TestWhatHasExpiredLeavesNoByte(t *testing.T) {
	t.Parallel()
	s := open(t)
	fill(t, s, time.Now().AddDate(0, 0, -8))
	s.AddChange(t.Context(), Change{Content: []byte(marker)})
	s.db.Exec("UPDATE journal SET at = 0")
	s.Expire(t.Context(), time.Now(), 7)
	if turns, _ := s.SearchTurns(t.Context(), ""); len(turns) != 15 || holders(s) != nil {
		t.Errorf("%d turns are left, and the marker is in %q", len(turns), holders(s))
	}
}

func TestWithNoHistoryTheContextStaysOffTheDisk(t *testing.T) {
	t.Parallel()
	s := open(t)
	fill(t, s, time.Now())
	s.Expire(t.Context(), time.Now(), 0)
	s.AddExchange(t.Context(), Exchange{At: time.Now(), Content: json.RawMessage(`"zebrafish"`)})
	if context, _ := s.Exchanges(t.Context()); len(context) != 1 || holders(s) != nil {
		t.Errorf("the context has %d turns, and the marker is in %q", len(context), holders(s))
	}
}
