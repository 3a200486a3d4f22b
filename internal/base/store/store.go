// Package store is the SQLite file that holds Jarvis's data.
package store

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"os"
	"path/filepath"

	_ "modernc.org/sqlite" // the driver
)

const pragmas = "_pragma=busy_timeout(5000)&_pragma=journal_mode(wal)&_pragma=synchronous(normal)" +
	"&_pragma=secure_delete(on)&_pragma=temp_store(memory)"

// Store is a data file.
type Store struct {
	path   string
	report func(err error)

	busy     chan struct{} // guards the rest
	db       *sql.DB       // nil until the file could be opened
	fault    *Fault
	erasures []erasure
	held     map[string][]Fact // forgotten, and kept for undo
	unsaved  *[]Exchange       // the context, while it is kept off the disk
}

// Open opens the file, creating or upgrading it as need be. One from a newer Jarvis is refused and left alone.
func Open(ctx context.Context, path string) (*Store, error) { return opened(ctx, path, func(error) {}) }

// OpenAnyway is Open for a program that goes on without its data. After a Fault, each use tries again. Report is told of
// each one, and nil when it is over.
func OpenAnyway(ctx context.Context, path string, report func(err error)) (*Store, error) {
	s, err := opened(ctx, path, report)
	if IsFault(err) {
		return s, nil
	}
	return s, err
}

func opened(ctx context.Context, path string, report func(err error)) (*Store, error) {
	s := &Store{path: path, report: report, busy: make(chan struct{}, 1), held: map[string][]Fact{}}
	return s, s.use(ctx, func() error { return nil })
}

// locked runs f while nothing else uses the store.
func (s *Store) locked(ctx context.Context, f func() error) error {
	select {
	case s.busy <- struct{}{}:
		defer func() { <-s.busy }()
		return s.diagnose(f())
	case <-ctx.Done():
		return ctx.Err()
	}
}

// use is locked, with the file open.
func (s *Store) use(ctx context.Context, f func() error) error {
	return s.locked(ctx, func() error {
		if err := s.connect(ctx); err != nil {
			return err
		}
		return f()
	})
}

func (s *Store) connect(ctx context.Context) error {
	if s.db != nil {
		return nil
	}
	// SQLite would make it readable by everyone.
	if file, err := os.OpenFile(s.path, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		file.Close()
	} else if !errors.Is(err, os.ErrExist) {
		return err
	}
	db, err := sql.Open("sqlite", address(s.path, pragmas))
	if err != nil {
		return err
	}
	db.SetMaxOpenConns(1)
	if err := migrate(ctx, db); err != nil {
		return errors.Join(replies.Say("unusable").Text("path", s.path).Because(err).Err(), db.Close())
	}
	s.db = db
	return nil
}

func address(path, options string) string {
	return "file:" + url.PathEscape(filepath.ToSlash(path)) + "?" + options
}

// Close closes the file.
func (s *Store) Close() error {
	return s.locked(context.Background(), func() error {
		if s.db == nil {
			return nil
		}
		return s.db.Close()
	})
}

// exec runs a statement.
func (s *Store) exec(ctx context.Context, text string, args ...any) error {
	return s.use(ctx, func() error {
		_, err := s.db.ExecContext(ctx, text, args...)
		return err
	})
}

// insert adds or replaces a row of an open store, and returns its id.
func (s *Store) insert(ctx context.Context, text string, args ...any) (int64, error) {
	result, err := s.db.ExecContext(ctx, text, args...)
	if err != nil {
		return 0, err
	}
	s.hasWritten()
	return result.LastInsertId()
}

// query scans every row of a query's answer.
func query[T any](ctx context.Context, s *Store, scan func(*sql.Rows) (T, error), text string, args ...any) (all []T, err error) {
	err = s.use(ctx, func() error {
		all, err = scanAll(ctx, s.db, scan, text, args...)
		return err
	})
	if err != nil {
		return nil, err
	}
	return all, nil
}

// scanAll gives the rows before a failure too.
func scanAll[T any](ctx context.Context, db *sql.DB, scan func(*sql.Rows) (T, error), text string, args ...any) ([]T, error) {
	rows, err := db.QueryContext(ctx, text, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		one, err := scan(rows)
		if err != nil {
			return all, err
		}
		all = append(all, one)
	}
	return all, rows.Err()
}
