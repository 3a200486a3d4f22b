package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/binary"
	"strings"
	"time"
)

// Fact is something that the user asked to have remembered.
type Fact struct {
	ID     int64
	At     time.Time // when it was told; now, if it is zero
	Text   string
	Vector []float32 // empty until MiniLM has seen it
}

// PutFact adds a fact, or gives its vector to one of the same text.
func (s *Store) PutFact(ctx context.Context, f Fact) error {
	vector, err := binary.Append([]byte{}, binary.LittleEndian, f.Vector)
	if err != nil {
		return err
	}
	const put = "INSERT INTO facts (at, text, vector) VALUES (?, ?, ?) ON CONFLICT (text) DO UPDATE SET vector = excluded.vector"
	return s.exec(ctx, put, cmp.Or(f.At, time.Now()).UnixMilli(), f.Text, vector)
}

// SetVector stores the vector of a fact, unless that has been forgotten meanwhile.
func (s *Store) SetVector(ctx context.Context, f Fact) error {
	vector, err := binary.Append([]byte{}, binary.LittleEndian, f.Vector)
	if err != nil {
		return err
	}
	return s.exec(ctx, "UPDATE facts SET vector = ? WHERE text = ?", vector, f.Text)
}

// Facts lists the facts, the newest first.
func (s *Store) Facts(ctx context.Context) ([]Fact, error) {
	return query(ctx, s, func(rows *sql.Rows) (f Fact, err error) {
		var vector []byte
		var at int64
		err = rows.Scan(&f.ID, &at, &f.Text, &vector)
		f.At = time.UnixMilli(at)
		if err == nil && len(vector) > 0 {
			f.Vector = make([]float32, len(vector)/4)
			_, err = binary.Decode(vector, binary.LittleEndian, f.Vector)
		}
		return f, err
	}, "SELECT id, at, text, vector FROM facts ORDER BY id DESC")
}

// FactsWith returns the ids of the facts that hold some form of a word.
func (s *Store) FactsWith(ctx context.Context, word string) ([]int64, error) {
	return query(ctx, s, func(rows *sql.Rows) (id int64, err error) {
		err = rows.Scan(&id)
		return id, err
	}, "SELECT rowid FROM facts_index WHERE facts_index MATCH ?", `"`+strings.ReplaceAll(word, `"`, `""`)+`"`)
}

// DeleteFact deletes a fact, and leaves what else tells of it.
func (s *Store) DeleteFact(ctx context.Context, id int64) error {
	return s.exec(ctx, "DELETE FROM facts WHERE id = ?", id)
}
