package index

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	// A folder of up to fewFiles is looked over before each search. A larger one is looked over behind it, once in a while.
	fewFiles, rescanAfter = 1000, 5 * time.Minute
	// A search that has found nothing waits for a scan, if the last is no longer trusted.
	trusted, longestWait = time.Minute, 2 * time.Second
	batchSize            = 500
)

// Search runs a search on a fresh index, as far as that keeps nobody waiting. It reports whether all files were known to it.
func (x *Index) Search(ctx context.Context, search func() (found bool, err error)) (isWhole bool, err error) {
	x.mu.Lock()
	isLarge, age, isFirst := x.isLarge, time.Since(x.scanned), x.scanned.IsZero()
	x.mu.Unlock()
	if isLarge || (isFirst && x.isLargeOnDisk()) {
		found, err := search()
		if found && age > rescanAfter {
			x.scan(ctx)
		}
		if found || err != nil || age < trusted {
			return true, err
		}
	}
	select {
	case <-x.scan(ctx):
		isWhole = true
	case <-time.After(longestWait):
	case <-ctx.Done():
	}
	_, err = search()
	return isWhole, err
}

func (x *Index) isLargeOnDisk() bool {
	const bytesAFile = 400
	info, err := os.Stat(x.File())
	return err == nil && info.Size() > fewFiles*bytesAFile
}

// Prepare makes the index if there is none, and something to put into it.
func (x *Index) Prepare(ctx context.Context) {
	_, missing := os.Stat(x.File())
	if entries, _ := os.ReadDir(x.Root()); missing != nil && len(entries) > 0 {
		select {
		case <-x.scan(ctx):
		case <-ctx.Done():
		}
	}
}

// scan begins one unless one is under way. It outlasts the request.
func (x *Index) scan(ctx context.Context) (ended <-chan struct{}) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.scanning != nil {
		return x.scanning
	}
	done := make(chan struct{})
	x.scanning = done
	go func() {
		defer close(done)
		files, err := x.catchUp(context.WithoutCancel(ctx))
		if err != nil {
			slog.Warn("a folder was not indexed whole", "error", err)
		}
		x.mu.Lock()
		defer x.mu.Unlock()
		x.scanning, x.scanned, x.isLarge = nil, time.Now(), files > fewFiles
	}()
	return done
}

type stamp struct{ changed, size int64 }

func stampOf(info fs.FileInfo) stamp {
	return stamp{changed: info.ModTime().UnixNano(), size: info.Size()}
}

func stamps(ctx context.Context, db *sql.DB) (map[string]stamp, error) {
	rows, err := db.QueryContext(ctx, `SELECT path, changed, size FROM files`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	known := map[string]stamp{}
	for rows.Next() {
		var path string
		var s stamp
		if err := rows.Scan(&path, &s.changed, &s.size); err != nil {
			return nil, err
		}
		known[path] = s
	}
	return known, rows.Err()
}

// catchUp reads the files that are new or changed. It follows no link, and enters no hidden folder.
func (x *Index) catchUp(ctx context.Context) (files int, err error) {
	db, err := x.open(ctx)
	if err != nil {
		return 0, err
	}
	defer db.Close()
	unseen, err := stamps(ctx, db)
	if err != nil {
		return 0, err
	}
	var changed []string
	root := x.Root()
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error { // what cannot be read has nothing to find
		switch {
		case err != nil:
		case entry.IsDir() && path != root && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case entry.Type().IsRegular() && x.Wants(entry.Name()):
			if info, err := entry.Info(); err == nil && unseen[path] != stampOf(info) {
				changed = append(changed, path)
			}
			files++
			delete(unseen, path)
		}
		return nil
	})
	for batch := range slices.Chunk(slices.Collect(maps.Keys(unseen)), batchSize) {
		err = errors.Join(err, x.write(ctx, db, batch, false))
	}
	for batch := range slices.Chunk(changed, batchSize) {
		err = errors.Join(err, x.write(ctx, db, batch, true))
	}
	return files, err
}

// Put reads one file anew, which Jarvis itself has changed.
func (x *Index) Put(ctx context.Context, path string) {
	db, err := x.open(ctx)
	if err == nil {
		err = errors.Join(x.write(ctx, db, []string{path}, true), db.Close())
	}
	if err != nil { // the next scan finds it
		slog.Warn("a file was not indexed", "error", err)
	}
}

// record is a file as it has been read. That is done before the index is locked, since a disk may be slow.
type record struct {
	stamp
	words  string
	fields []byte
}

func (x *Index) write(ctx context.Context, db *sql.DB, paths []string, areWanted bool) error {
	records := map[string]record{}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && areWanted {
			words, fields := x.Read(path)
			data, _ := json.Marshal(fields) // texts always encode
			records[path] = record{stamp: stampOf(info), words: words, fields: data}
		}
	}
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	for _, path := range paths {
		_, err = tx.ExecContext(ctx, `DELETE FROM words WHERE rowid = (SELECT id FROM files WHERE path = ?1);
			DELETE FROM files WHERE path = ?1`, path)
		if r, isThere := records[path]; isThere && err == nil {
			const insert = `INSERT INTO files VALUES (NULL, ?1, ?2, ?3, ?4); INSERT INTO words (rowid, text) VALUES (last_insert_rowid(), ?5)`
			_, err = tx.ExecContext(ctx, insert, path, r.changed, r.size, r.fields, r.words)
		}
		if err != nil {
			return errors.Join(err, tx.Rollback())
		}
	}
	return tx.Commit()
}
