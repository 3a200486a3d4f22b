// Package store is the SQLite file that holds Jarvis's data.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	_ "modernc.org/sqlite" // the driver
)

// migrations[n] takes the file from version n to n+1. Once released, an entry never changes.
var migrations = []string{
	`CREATE TABLE turns (
		id      INTEGER PRIMARY KEY,
		at      INTEGER NOT NULL, -- Unix milliseconds, as are all times
		heard   TEXT NOT NULL,
		think   TEXT NOT NULL,
		reply   TEXT NOT NULL,
		actions TEXT NOT NULL,    -- JSON
		outcome TEXT NOT NULL,
		timings TEXT NOT NULL     -- JSON
	);
	CREATE TABLE timers (
		id      INTEGER PRIMARY KEY,
		label   TEXT NOT NULL,
		seconds INTEGER NOT NULL,
		due     INTEGER NOT NULL
	);
	CREATE TABLE journal (
		id      INTEGER PRIMARY KEY,
		at      INTEGER NOT NULL,
		kind    TEXT NOT NULL,
		summary TEXT NOT NULL,
		details TEXT NOT NULL,    -- JSON
		content BLOB
	);
	CREATE TABLE context (
		id      INTEGER PRIMARY KEY AUTOINCREMENT,
		at      INTEGER NOT NULL,
		outside INTEGER NOT NULL,
		content TEXT NOT NULL     -- JSON
	);
	CREATE TABLE facts (
		id     INTEGER PRIMARY KEY,
		at     INTEGER NOT NULL,
		text   TEXT NOT NULL UNIQUE,
		vector BLOB               -- float32, little-endian
	);
	CREATE VIRTUAL TABLE facts_index USING fts5 (text, tokenize = 'porter unicode61');
	INSERT INTO facts_index (facts_index, rank) VALUES ('secure-delete', 1);
	CREATE TRIGGER fact_added AFTER INSERT ON facts BEGIN INSERT INTO facts_index (rowid, text) VALUES (new.id, new.text); END;
	CREATE TRIGGER fact_deleted AFTER DELETE ON facts BEGIN DELETE FROM facts_index WHERE rowid = old.id; END;
	CREATE INDEX turns_by_time ON turns (at)`,

	`ALTER TABLE timers ADD kind TEXT NOT NULL DEFAULT 'timer';
	ALTER TABLE timers ADD civil INTEGER NOT NULL DEFAULT 0; -- due is the wall clock's reading, written as if in UTC
	ALTER TABLE timers ADD repeat TEXT NOT NULL DEFAULT '{}';
	ALTER TABLE timers ADD until INTEGER;
	ALTER TABLE timers ADD ringing INTEGER NOT NULL DEFAULT 0`,
}

const pragmas = "_pragma=busy_timeout(5000)&_pragma=journal_mode(wal)&_pragma=synchronous(normal)&_pragma=secure_delete(on)"

// Store is an open data file.
type Store struct{ db *sql.DB }

// Open opens the file, creating or upgrading it as need be. One from a newer Jarvis is refused and left alone.
func Open(ctx context.Context, path string) (*Store, error) {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600) // SQLite would make it readable by everyone
	if err != nil {
		return nil, err
	}
	file.Close()
	db, err := sql.Open("sqlite", "file:"+url.PathEscape(filepath.ToSlash(path))+"?"+pragmas)
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	s := &Store{db: db}
	if err := s.migrate(ctx); err != nil {
		return nil, errors.Join(replies.Say("unusable").Text("path", path).Because(err).Err(), db.Close())
	}
	return s, nil
}

func (s *Store) migrate(ctx context.Context) error {
	var version int
	if err := s.db.QueryRowContext(ctx, "PRAGMA user_version").Scan(&version); err != nil {
		return err
	}
	if version < 0 || version > len(migrations) {
		return replies.Say("newer").Int("found", version).Int("known", len(migrations)).Err()
	}
	for ; version < len(migrations); version++ {
		step := fmt.Sprintf("BEGIN; %s; PRAGMA user_version = %d; COMMIT", migrations[version], version+1)
		if _, err := s.db.ExecContext(ctx, step); err != nil {
			return replies.Say("not_upgraded").Int("version", version+1).Because(err).Err()
		}
	}
	return nil
}

// Close closes the file.
func (s *Store) Close() error { return s.db.Close() }

// query scans every row of a query's answer.
func query[T any](ctx context.Context, s *Store, scan func(*sql.Rows) (T, error), text string, args ...any) ([]T, error) {
	rows, err := s.db.QueryContext(ctx, text, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		one, err := scan(rows)
		if err != nil {
			return nil, err
		}
		all = append(all, one)
	}
	return all, rows.Err()
}
