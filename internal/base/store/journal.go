package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"
)

// The journal forgets its oldest changes beyond these.
const (
	JournalEntries = 200
	JournalBytes   = 64 << 20
)

// Change is what is needed to take an action back.
type Change struct {
	ID      int64
	Kind    string          // chooses the code that undoes it
	Summary string          // such as "moving notes.txt"
	Details json.RawMessage // that code's own
	Content []byte          // what a file or the clipboard held
}

// AddChange journals a change and returns its id.
func (s *Store) AddChange(ctx context.Context, c Change) (int64, error) {
	result, err := s.db.ExecContext(ctx, "INSERT INTO journal (at, kind, summary, details, content) VALUES (?, ?, ?, ?, ?)",
		time.Now().UnixMilli(), c.Kind, c.Summary, string(c.Details), c.Content)
	if err != nil {
		return 0, err
	}
	id, err := result.LastInsertId()
	return id, errors.Join(err, s.trimJournal(ctx, JournalEntries, JournalBytes))
}

func (s *Store) trimJournal(ctx context.Context, entries, bytes int) error {
	const trim = `DELETE FROM journal WHERE id IN (
		SELECT id FROM (
			SELECT id, count(*) OVER newer AS n, total(length(content)) OVER newer AS size
			FROM journal WINDOW newer AS (ORDER BY id DESC))
		WHERE n > ? OR size > ?)`
	_, err := s.db.ExecContext(ctx, trim, entries, bytes)
	return err
}

// LastChange returns the newest change, or nil.
func (s *Store) LastChange(ctx context.Context) (*Change, error) {
	changes, err := query(ctx, s, func(rows *sql.Rows) (c Change, err error) {
		err = rows.Scan(&c.ID, &c.Kind, &c.Summary, (*[]byte)(&c.Details), &c.Content)
		return c, err
	}, "SELECT id, kind, summary, details, content FROM journal ORDER BY id DESC LIMIT 1")
	if len(changes) == 0 {
		return nil, err
	}
	return &changes[0], err
}

// DeleteChange takes a change out of the journal.
func (s *Store) DeleteChange(ctx context.Context, id int64) error {
	_, err := s.db.ExecContext(ctx, "DELETE FROM journal WHERE id = ?", id)
	return err
}
