// Package index finds files in a large folder by their words. It lies on disk, so it costs no memory while it is not asked.
package index

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	_ "modernc.org/sqlite" // the driver
)

// Index is of the files under one folder.
type Index struct {
	File  func() string // its own
	Root  func() string
	Wants func(name string) bool
	// Read gives the words by which a file is found, and what is to be known of it then.
	Read func(path string) (words string, fields []string)

	mu       sync.Mutex
	scanning chan struct{} // closed when the scan under way has ended; nil if there is none
	scanned  time.Time
	isLarge  bool
}

// Entry is a file that has been found.
type Entry struct {
	Path   string
	Fields []string
}

const schema = `
	CREATE TABLE IF NOT EXISTS files (id INTEGER PRIMARY KEY, path TEXT UNIQUE, changed INTEGER, size INTEGER, fields TEXT);
	CREATE INDEX IF NOT EXISTS latest ON files (changed);
	CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5 (text, content = '', contentless_delete = 1, tokenize = 'porter unicode61');`

// open begins a file anew if it is damaged.
func (x *Index) open(ctx context.Context) (db *sql.DB, err error) {
	if err := os.MkdirAll(filepath.Dir(x.File()), 0o700); err != nil {
		return nil, err
	}
	path := (&url.URL{Path: filepath.ToSlash(x.File())}).EscapedPath()
	for range 2 {
		const options = "?_pragma=busy_timeout(5000)&_pragma=journal_mode(wal)&_pragma=synchronous(off)&_txlock=immediate"
		db, err = sql.Open("sqlite", "file:"+path+options)
		if err != nil {
			return nil, err
		}
		if _, err = db.ExecContext(ctx, schema); err == nil || ctx.Err() != nil {
			break
		}
		err = errors.Join(err, db.Close(), os.Remove(x.File()))
	}
	return db, err
}

// All asks for the files that have every one of some words, and Any for those that have one.
func All(words ...string) string { return quoted(words, " AND ") }

// Any is explained with All.
func Any(words ...string) string { return quoted(words, " OR ") }

func quoted(words []string, between string) string {
	var all []string
	for _, word := range words {
		all = append(all, `"`+strings.ReplaceAll(word, `"`, "")+`"`)
	}
	return strings.Join(all, between)
}

// Best finds the files that fit a query best.
func (x *Index) Best(ctx context.Context, query string, most int) ([]Entry, error) {
	const best = `SELECT path, fields FROM (SELECT rowid, rank FROM words(?) ORDER BY rank LIMIT ?) w JOIN files ON id = w.rowid ORDER BY rank`
	return x.query(ctx, best, query, most)
}

// Some finds files that fit a query, without the cost of weighing them.
func (x *Index) Some(ctx context.Context, query string, most int) ([]Entry, error) {
	return x.query(ctx, `SELECT path, fields FROM files WHERE id IN (SELECT rowid FROM words(?) LIMIT ?) ORDER BY path`, query, most)
}

// Latest finds the files that were changed last.
func (x *Index) Latest(ctx context.Context, most int) ([]Entry, error) {
	return x.query(ctx, `SELECT path, fields FROM files WHERE ? = '' ORDER BY changed DESC LIMIT ?`, "", most)
}

func (x *Index) query(ctx context.Context, statement, query string, most int) (found []Entry, err error) {
	db, err := x.open(ctx)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	rows, err := db.QueryContext(ctx, statement, query, most)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var e Entry
		var fields []byte
		if err := errors.Join(rows.Scan(&e.Path, &fields), json.Unmarshal(fields, &e.Fields)); err != nil {
			return nil, err
		}
		found = append(found, e)
	}
	return found, rows.Err()
}
