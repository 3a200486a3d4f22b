package store

import (
	"context"
	"database/sql"
	"encoding/json"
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
	At      time.Time
	Older   bool // Jarvis has done something else since
}

// AddChange journals a change and returns its id.
func (s *Store) AddChange(ctx context.Context, c Change) (id int64, err error) {
	err = s.use(ctx, func() error {
		id, err = s.insert(ctx, "INSERT INTO journal (at, kind, summary, details, content) VALUES (?, ?, ?, ?, ?)",
			time.Now().UnixMilli(), c.Kind, c.Summary, string(c.Details), c.Content)
		if err != nil {
			return err
		}
		return s.trimJournal(ctx, JournalEntries, JournalBytes)
	})
	return id, err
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
func (s *Store) LastChange(ctx context.Context) (*Change, error) { return s.lastChange(ctx, "content") }

// PeekChange is LastChange without the Content, which may be large.
func (s *Store) PeekChange(ctx context.Context) (*Change, error) { return s.lastChange(ctx, "NULL") }

func (s *Store) lastChange(ctx context.Context, content string) (*Change, error) {
	changes, err := query(ctx, s, func(rows *sql.Rows) (c Change, err error) {
		var at int64
		err = rows.Scan(&c.ID, &at, &c.Older, &c.Kind, &c.Summary, (*[]byte)(&c.Details), &c.Content)
		c.At = time.UnixMilli(at)
		return c, err
	}, "SELECT id, at, older, kind, summary, details, "+content+" FROM journal ORDER BY id DESC LIMIT 1")
	if len(changes) == 0 {
		return nil, err
	}
	return &changes[0], err
}

// MarkOlder notes that Jarvis does something after the newest change. Each earlier one was marked in its time.
func (s *Store) MarkOlder(ctx context.Context) error {
	return s.exec(ctx, "UPDATE journal SET older = 1 WHERE id = (SELECT max(id) FROM journal) AND NOT older")
}

// DeleteChange takes a change out of the journal.
func (s *Store) DeleteChange(ctx context.Context, id int64) error {
	return s.exec(ctx, "DELETE FROM journal WHERE id = ?", id)
}
