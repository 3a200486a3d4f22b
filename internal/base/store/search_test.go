package store

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"jarvis/internal/base/traces"
)

func withTurns(t *testing.T, heard ...string) *Store {
	s, err := Open(t.Context(), filepath.Join(t.TempDir(), "test.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	for i, words := range heard {
		s.AddTurn(t.Context(), Turn{At: time.UnixMilli(int64(i + 1)), Heard: words, Reply: "Done."})
	}
	return s
}

func idsFound(t *testing.T, s *Store, search Search) (ids []int64) {
	t.Helper()
	search.Most = 3
	turns, err := s.LatestTurns(t.Context(), search)
	if err != nil {
		t.Fatal(err)
	}
	for _, turn := range turns {
		ids = append(ids, turn.ID)
	}
	return ids
}

func TestWordsAreFoundHoweverTheyAreTyped(t *testing.T) {
	t.Parallel()
	s := withTurns(t,
		"Set a timer for the pasta", "What’s on at the Café Zürich?", "मुझे \u095bरूरी काम है", "what is 10% of 50", `say "NEAR" OR not`)
	for words, want := range map[string][]int64{
		"pasta timer": {1}, "TIM  past": {1}, "what's cafe": {2}, "whats zurich": {2}, "CAFE\u0301": {2}, "जरूरी": {3}, "ज\u093cरूरी काम": {3},
		"%": {4}, `"near" OR`: {5}, "pasta cafe": nil, "done": {5, 4, 3}, "": {5, 4, 3},
	} {
		if got := idsFound(t, s, Search{Words: words}); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", words, got, want)
		}
	}
	for _, older := range []Search{{Below: 3}, {Below: 3, Words: "done"}, {Before: time.UnixMilli(3)}} {
		if got := idsFound(t, s, older); !slices.Equal(got, []int64{2, 1}) {
			t.Errorf("%+v: got %v", older, got)
		}
	}
}

func TestTheIndexKeepsNoWordThatWasErased(t *testing.T) {
	t.Parallel()
	for name, erase := range map[string]func(*Store) error{
		"erased":    func(s *Store) error { return s.Erase(t.Context()) },
		"expired":   func(s *Store) error { return s.Expire(t.Context(), time.Now(), 1) },
		"forgotten": func(s *Store) error { return s.Forget(t.Context(), Fact{}, traces.Words{"zanzibar"}, "") },
	} {
		s := withTurns(t, "I live in Zanzibar", "hello")
		before := idsFound(t, s, Search{Words: "zanzibar"})
		s.Scrub(t.Context())
		err := erase(s)
		file, _ := os.ReadFile(s.path)
		after := idsFound(t, s, Search{Words: "zanzibar"})
		if err != nil || len(before) != 1 || after != nil || bytes.Contains(file, []byte("anzibar")) {
			t.Errorf("%s: found %v, then %v; %v", name, before, after, err)
		}
	}
}
