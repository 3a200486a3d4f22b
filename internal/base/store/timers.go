package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"jarvis/internal/base/spoken"
)

// Timer is a countdown, an alarm or a reminder that has not been dismissed yet.
type Timer struct {
	ID     int64 // 0 until it is stored
	Kind   string
	Label  string
	Length time.Duration // of a countdown
	// Due is an instant, or, if Civil, what the wall clock will show, as a time in UTC.
	Due     time.Time
	Civil   bool
	Repeat  spoken.Repeat
	Paused  time.Duration // what is left of a countdown that stands still
	Ringing bool
	// Series is its own for good, unlike the ID. A repeating one shares it with the copies of itself that ring.
	Series  int64
	Skipped []time.Time // the days on which a repeat does not ring, civil
}

const putTimer = `REPLACE INTO timers (id, kind, label, seconds, due, civil, repeat, paused, ringing, series, skipped)
	VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`

// PutTimers adds the timers that have no id and rewrites the others, all or none.
func (s *Store) PutTimers(ctx context.Context, timers ...Timer) error {
	return s.ReplaceTimers(ctx, nil, timers)
}

// ReplaceTimers deletes some timers and puts others, all or none.
func (s *Store) ReplaceTimers(ctx context.Context, deleted, put []Timer) error {
	return s.use(ctx, func() error {
		tx, err := s.db.BeginTx(ctx, nil)
		if err != nil {
			return err
		}
		defer func() { _ = tx.Rollback() }() // after Commit it does nothing
		for _, t := range deleted {
			if _, err := tx.ExecContext(ctx, "DELETE FROM timers WHERE id = ?", t.ID); err != nil {
				return err
			}
		}
		for _, t := range put {
			repeat, _ := t.Repeat.MarshalText() // neither can fail
			skipped, _ := json.Marshal(t.Skipped)
			_, err := tx.ExecContext(ctx, putTimer,
				t.ID, t.Kind, t.Label, int64(t.Length.Seconds()), t.Due.UnixMilli(), t.Civil, string(repeat), t.Paused.Milliseconds(),
				t.Ringing, t.Series, string(skipped))
			if err != nil {
				return err
			}
		}
		return tx.Commit()
	})
}

// Timers lists the timers, the oldest first.
func (s *Store) Timers(ctx context.Context) ([]Timer, error) {
	return query(ctx, s, func(rows *sql.Rows) (t Timer, err error) {
		var seconds, due, paused int64
		var repeat, skipped []byte
		if err := rows.Scan(&t.ID, &t.Kind, &t.Label, &seconds, &due, &t.Civil, &repeat, &paused, &t.Ringing, &t.Series, &skipped); err != nil {
			return t, err
		}
		t.Length = time.Duration(seconds) * time.Second
		t.Due = time.UnixMilli(due).UTC()
		t.Paused = time.Duration(paused) * time.Millisecond
		err = errors.Join(t.Repeat.UnmarshalText(repeat), json.Unmarshal(skipped, &t.Skipped))
		return t, err
	}, "SELECT id, kind, label, seconds, due, civil, repeat, paused, ringing, iif(series, series, id), skipped FROM timers ORDER BY id")
}

// ShiftTimers moves the timers that are due at an instant.
func (s *Store) ShiftTimers(ctx context.Context, by time.Duration) error {
	return s.exec(ctx, "UPDATE timers SET due = due + ? WHERE NOT civil", by.Milliseconds())
}

// DeleteTimer removes a timer.
func (s *Store) DeleteTimer(ctx context.Context, id int64) error {
	return s.exec(ctx, "DELETE FROM timers WHERE id = ?", id)
}
