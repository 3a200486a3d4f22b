package store

import (
	"context"
	"database/sql"
	"encoding/binary"
	"encoding/json"
	"strings"
	"time"
)

// Fact is something that the user asked to have remembered.
type Fact struct {
	ID     int64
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
	_, err = s.db.ExecContext(ctx, put, time.Now().UnixMilli(), f.Text, vector)
	return err
}

// Facts lists the facts, the newest first.
func (s *Store) Facts(ctx context.Context) ([]Fact, error) {
	return query(ctx, s, func(rows *sql.Rows) (f Fact, err error) {
		var vector []byte
		err = rows.Scan(&f.ID, &f.Text, &vector)
		if err == nil && len(vector) > 0 {
			f.Vector = make([]float32, len(vector)/4)
			_, err = binary.Decode(vector, binary.LittleEndian, f.Vector)
		}
		return f, err
	}, "SELECT id, text, vector FROM facts ORDER BY id DESC")
}

// FactsWith returns the ids of the facts that hold some form of a word.
func (s *Store) FactsWith(ctx context.Context, word string) ([]int64, error) {
	return query(ctx, s, func(rows *sql.Rows) (id int64, err error) {
		err = rows.Scan(&id)
		return id, err
	}, "SELECT rowid FROM facts_index WHERE facts_index MATCH ?", `"`+strings.ReplaceAll(word, `"`, `""`)+`"`)
}

// DeleteFact forgets a fact.
func (s *Store) DeleteFact(ctx context.Context, id int64) error {
	_, err := s.db.ExecContext(ctx, "DELETE FROM facts WHERE id = ?", id)
	return err
}

// Exchange is one turn as it stands in the model's context.
type Exchange struct {
	ID      int64
	At      time.Time
	Outside bool // it holds outside text, or was built on some
	Content json.RawMessage
}

// AddExchange appends to the context.
func (s *Store) AddExchange(ctx context.Context, e Exchange) error {
	const add = "INSERT INTO context (at, outside, content) VALUES (?, ?, ?)"
	_, err := s.db.ExecContext(ctx, add, e.At.UnixMilli(), e.Outside, string(e.Content))
	return err
}

// Exchanges returns the context, oldest first.
func (s *Store) Exchanges(ctx context.Context) ([]Exchange, error) {
	return query(ctx, s, func(rows *sql.Rows) (e Exchange, err error) {
		var at int64
		err = rows.Scan(&e.ID, &at, &e.Outside, (*[]byte)(&e.Content))
		e.At = time.UnixMilli(at)
		return e, err
	}, "SELECT id, at, outside, content FROM context ORDER BY id")
}

// DeleteExchange takes one turn out of the context.
func (s *Store) DeleteExchange(ctx context.Context, id int64) error {
	_, err := s.db.ExecContext(ctx, "DELETE FROM context WHERE id = ?", id)
	return err
}

// ClearContext starts a new conversation. The history stays.
func (s *Store) ClearContext(ctx context.Context) error {
	_, err := s.db.ExecContext(ctx, "DELETE FROM context")
	return err
}
