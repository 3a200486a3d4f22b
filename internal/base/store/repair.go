package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// Salvage is what a repair has saved.
type Salvage struct {
	Aside                string // where the damaged file is now
	Turns, Facts, Timers int
}

// Check reads the whole file, and returns its Fault if it has one.
func (s *Store) Check(ctx context.Context) error {
	return s.use(ctx, func() error {
		var verdict string
		if err := s.db.QueryRowContext(ctx, "PRAGMA integrity_check(1)").Scan(&verdict); err != nil || verdict == "ok" {
			return err
		}
		return &Fault{Damaged: true, message: replies.Say("damaged").Text("path", s.path).Text("cause", "it fails SQLite's check")}
	})
}

// Repair sets the file aside, and fills a new one with every row that can still be read.
func (s *Store) Repair(ctx context.Context) (saved Salvage, err error) {
	ctx = context.WithoutCancel(ctx) // half a repair would look like a whole one
	err = s.locked(ctx, func() error {
		saved.Aside = s.path + asideMark + time.Now().Format("20060102-150405.000")
		if err := s.setAside(saved.Aside); err != nil {
			return err
		}
		s.fault = nil
		s.report(nil)
		if err := s.connect(ctx); err != nil {
			return err
		}
		return s.salvage(ctx, &saved)
	})
	return saved, err
}

const asideMark = ".damaged-"

func (s *Store) setAside(aside string) error {
	if s.db != nil {
		_ = s.db.Close() // whatever it could not write is in its log, which moves with it
		s.db = nil
	}
	for _, suffix := range []string{"", "-wal", "-shm"} {
		if err := os.Rename(s.path+suffix, aside+suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func (s *Store) salvage(ctx context.Context, saved *Salvage) error {
	// With a writable schema, SQLite also reads a file that has been cut short.
	old, err := sql.Open("sqlite", address(saved.Aside, "mode=ro&_pragma=writable_schema(on)"))
	if err != nil {
		return err
	}
	defer old.Close()
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // after Commit it does nothing
	for table, count := range map[string]*int{"turns": &saved.Turns, "facts": &saved.Facts, "timers": &saved.Timers, "journal": new(int)} {
		if *count, err = copyRows(ctx, old, tx, table); err != nil {
			return err
		}
	}
	if _, err := tx.ExecContext(ctx, "UPDATE journal SET older = 1;"+repeatsAsRules); err != nil {
		return err
	}
	return tx.Commit()
}

// row is one of any table, in the columns of whichever version wrote it. The first is its id.
type row struct {
	columns []string
	values  []any
}

func scanRow(rows *sql.Rows) (r row, err error) {
	if r.columns, err = rows.Columns(); err != nil {
		return r, err
	}
	r.values = make([]any, len(r.columns))
	places := make([]any, len(r.columns))
	for i := range places {
		places[i] = &r.values[i]
	}
	return r, rows.Scan(places...)
}

// copyRows reads a table in the order of its ids, and steps over each damaged stretch.
func copyRows(ctx context.Context, from *sql.DB, to *sql.Tx, table string) (copied int, err error) {
	const lastID = math.MaxInt32
	for after, missed := int64(0), int64(0); after < lastID; missed++ {
		rows, unreadable := scanAll(ctx, from, scanRow, "SELECT * FROM "+table+" WHERE id > ? ORDER BY id", after)
		for _, r := range rows {
			id, _ := r.values[0].(int64)
			after, missed = max(after, id), 0
			insert := fmt.Sprintf("INSERT OR IGNORE INTO %s (%s) VALUES (?%s)",
				table, strings.Join(r.columns, ", "), strings.Repeat(", ?", len(r.columns)-1))
			result, err := to.ExecContext(ctx, insert, r.values...)
			if err != nil {
				return copied, err
			}
			added, _ := result.RowsAffected() // SQLite always knows
			copied += int(added)
		}
		if unreadable == nil {
			break
		}
		after += 1 << (missed / 20) // one by one at first, and then in growing strides
	}
	return copied, nil
}

// removeAside deletes the damaged files that were last written before a time.
func (s *Store) removeAside(before time.Time) error {
	dir, name := filepath.Split(s.path)
	entries, err := os.ReadDir(filepath.Clean(dir))
	for _, entry := range entries {
		info, gone := entry.Info()
		if gone == nil && strings.HasPrefix(entry.Name(), name+asideMark) && info.ModTime().Before(before) {
			err = errors.Join(err, os.Remove(filepath.Join(dir, entry.Name())))
		}
	}
	return err
}
