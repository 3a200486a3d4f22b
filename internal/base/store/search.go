package store

import (
	"cmp"
	"context"
	"database/sql"
	"math"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Search picks some of the turns.
type Search struct {
	Words string // each begins a word of the request or the reply, in any order
	// Only the turns below an id, and before a time. Either may be zero.
	Below  int64
	Before time.Time
	Most   int
}

// indexedAtOnce keeps each hold of the store short while an older file's turns are indexed.
const indexedAtOnce = 500

// SearchTurns returns the turns whose request or reply has some words, or holds them as they stand, oldest first.
func (s *Store) SearchTurns(ctx context.Context, text string) ([]Turn, error) {
	const holding = allTurns + "WHERE instr(lower(heard || ' ' || reply), lower(?)) "
	terms := termsOf(text)
	if terms == "" {
		return query(ctx, s, scanTurn, holding+"ORDER BY id", text)
	}
	if err := s.indexAll(ctx); err != nil {
		return nil, err
	}
	return query(ctx, s, scanTurn, holding+"OR id IN (SELECT rowid FROM turns_index(?)) ORDER BY id", text, terms)
}

// LatestTurns gives the newest turns that fit, newest first.
func (s *Store) LatestTurns(ctx context.Context, search Search) ([]Turn, error) {
	below, before := cmp.Or(search.Below, math.MaxInt64), int64(math.MaxInt64)
	if !search.Before.IsZero() {
		before = search.Before.UnixMilli()
	}
	terms := termsOf(search.Words)
	if terms == "" { // there may be signs
		const holding = allTurns + "WHERE id < ? AND +at < ? AND instr(heard || ' ' || reply, ?) ORDER BY id DESC LIMIT ?"
		return query(ctx, s, scanTurn, holding, below, before, strings.TrimSpace(search.Words), search.Most)
	}
	if err := s.indexAll(ctx); err != nil {
		return nil, err
	}
	const matching = "SELECT " + turnColumns + ` FROM turns_index(?) CROSS JOIN turns ON id = turns_index.rowid
		WHERE turns_index.rowid < ? AND at < ? ORDER BY turns_index.rowid DESC LIMIT ?`
	return query(ctx, s, scanTurn, matching, terms, below, before, search.Most)
}

func termsOf(text string) string {
	var terms []string
	for _, word := range searchWords(text) {
		terms = append(terms, `"`+word+`"*`)
	}
	return strings.Join(terms, " ")
}

// searchWords leaves out what people type one way and recognisers another: case, accents, apostrophes, the nukta and joiners.
func searchWords(text string) []string {
	const nukta, candrabindu, anusvara = '\u093c', '\u0901', '\u0902'
	plain := strings.Map(func(r rune) rune {
		switch {
		case r >= '\u0300' && r <= '\u036f', r == nukta, strings.ContainsRune("'’‘ʼ", r), unicode.In(r, unicode.Cf, unicode.Variation_Selector):
			return -1
		case r == candrabindu:
			return anusvara
		case unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark):
			return unicode.ToLower(r)
		}
		return ' '
	}, norm.NFKD.String(text))
	return strings.Fields(plain)
}

func (s *Store) indexAll(ctx context.Context) (err error) {
	for more := true; more && err == nil; {
		err = s.use(ctx, func() error {
			more, err = s.indexSome(ctx)
			return err
		})
	}
	return err
}

// indexSome takes the newest turns that wait for the index of an open store.
func (s *Store) indexSome(ctx context.Context) (more bool, err error) {
	const waiting = "SELECT id, heard, reply FROM turns_to_index CROSS JOIN turns USING (id) ORDER BY turns_to_index.id DESC LIMIT ?"
	turns, err := scanAll(ctx, s.db, func(rows *sql.Rows) (t Turn, err error) {
		err = rows.Scan(&t.ID, &t.Heard, &t.Reply)
		return t, err
	}, waiting, indexedAtOnce)
	if err != nil || len(turns) == 0 {
		return false, err
	}
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return false, err
	}
	defer func() { _ = tx.Rollback() }() // after Commit it does nothing
	for _, t := range turns {
		words := strings.Join(searchWords(t.Heard+" "+t.Reply), " ")
		if _, err := tx.ExecContext(ctx, "INSERT INTO turns_index (rowid, words) VALUES (?, ?)", t.ID, words); err != nil {
			return false, err
		}
	}
	if _, err := tx.ExecContext(ctx, "DELETE FROM turns_to_index WHERE id >= ?", turns[len(turns)-1].ID); err != nil {
		return false, err
	}
	return len(turns) == indexedAtOnce, tx.Commit()
}
