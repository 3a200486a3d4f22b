package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"slices"
	"time"
)

// Exchange is one turn as it stands in the model's context.
type Exchange struct {
	ID      int64
	At      time.Time
	Outside bool // it holds outside text, or was built on some
	Content json.RawMessage
	// Began is when its turn read the context, if that is known. It is not stored.
	Began time.Time
}

// AddExchange appends to the context, unless that has been erased since the turn began.
func (s *Store) AddExchange(ctx context.Context, e Exchange) error {
	return s.use(ctx, func() error {
		switch {
		case !e.Began.IsZero() && len(s.since(e.Began)) > 0:
			return nil
		case s.unsaved != nil:
			e.ID = -e.At.UnixNano() // no row has such an id
			*s.unsaved = append(*s.unsaved, e)
			return nil
		}
		_, err := s.insert(ctx, "INSERT INTO context (at, outside, content) VALUES (?, ?, ?)", e.At.UnixMilli(), e.Outside, string(e.Content))
		return err
	})
}

// Exchanges returns the context, oldest first.
func (s *Store) Exchanges(ctx context.Context) (all []Exchange, err error) {
	err = s.use(ctx, func() error {
		if s.unsaved != nil {
			all = slices.Clone(*s.unsaved)
			return nil
		}
		all, err = scanAll(ctx, s.db, scanExchange, "SELECT id, at, outside, content FROM context ORDER BY id")
		return err
	})
	return all, err
}

func scanExchange(rows *sql.Rows) (e Exchange, err error) {
	var at int64
	err = rows.Scan(&e.ID, &at, &e.Outside, (*[]byte)(&e.Content))
	e.At = time.UnixMilli(at)
	return e, err
}

// DeleteExchange takes one turn out of the context.
func (s *Store) DeleteExchange(ctx context.Context, id int64) error {
	return s.use(ctx, func() error {
		if s.unsaved != nil {
			*s.unsaved = slices.DeleteFunc(*s.unsaved, func(e Exchange) bool { return e.ID == id })
		}
		_, err := s.db.ExecContext(ctx, "DELETE FROM context WHERE id = ?", id)
		return err
	})
}

// ClearContext starts a new conversation. The history stays.
func (s *Store) ClearContext(ctx context.Context) error {
	return s.use(ctx, func() error { return s.clearContext(ctx) })
}

func (s *Store) clearContext(ctx context.Context) error {
	if s.unsaved != nil {
		*s.unsaved = nil
	}
	_, err := s.db.ExecContext(ctx, "DELETE FROM context")
	return err
}

func (s *Store) keepContextUnsaved(unsaved bool) {
	if !unsaved {
		s.unsaved = nil
	} else if s.unsaved == nil {
		s.unsaved = new([]Exchange)
	}
}
