package store

import (
	"context"
	"database/sql"
	"time"
)

// Timer is a countdown that has not rung yet.
type Timer struct {
	ID     int64
	Label  string
	Length time.Duration
	Due    time.Time
}

// AddTimer stores a timer.
func (s *Store) AddTimer(ctx context.Context, t Timer) error {
	_, err := s.db.ExecContext(ctx, "INSERT INTO timers (label, seconds, due) VALUES (?, ?, ?)", t.Label, int64(t.Length.Seconds()), t.Due.UnixMilli())
	return err
}

// Timers lists the timers, the next one first.
func (s *Store) Timers(ctx context.Context) ([]Timer, error) {
	return query(ctx, s, func(rows *sql.Rows) (Timer, error) {
		var t Timer
		var seconds, due int64
		err := rows.Scan(&t.ID, &t.Label, &seconds, &due)
		t.Length, t.Due = time.Duration(seconds)*time.Second, time.UnixMilli(due)
		return t, err
	}, "SELECT id, label, seconds, due FROM timers ORDER BY due")
}

// DeleteTimer removes a timer.
func (s *Store) DeleteTimer(ctx context.Context, id int64) error {
	_, err := s.db.ExecContext(ctx, "DELETE FROM timers WHERE id = ?", id)
	return err
}
