package minilm

import (
	"errors"
	"testing"

	"jarvis/internal/base/stock"
)

type emptyShelf struct{ fetches int }

func (*emptyShelf) HasMeaning() bool { return false }

func (s *emptyShelf) Meaning() (stock.Files, error) {
	s.fetches++
	return stock.Files{}, errors.New("offline")
}

func TestWithoutTheModelEveryWordPassesAndOnlySomeCallersFetchIt(t *testing.T) {
	t.Parallel()
	shelf := &emptyShelf{}
	model := Model{Shelf: shelf}
	_, err := model.EmbedIfFetched(t.Context(), "hello")
	if err == nil || !model.WordsIfFetched(t.Context(), 10)("xyzzy") || shelf.fetches != 0 {
		t.Errorf("got %v after %d fetches", err, shelf.fetches)
	}
	if !model.Words(t.Context(), 10)("xyzzy") || shelf.fetches != 1 {
		t.Errorf("a word failed, or there were %d fetches", shelf.fetches)
	}
}
