package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"jarvis/internal/base/event"
)

// Turn is the record of one request and what came of it.
type Turn struct {
	ID      int64         `json:"id"`
	At      time.Time     `json:"time"`
	Heard   string        `json:"heard"`
	Think   string        `json:"think,omitempty"`
	Reply   string        `json:"reply"`
	Actions []Action      `json:"actions,omitempty"`
	Outcome event.Outcome `json:"outcome"`
	Timings event.Timings `json:"timings"`
}

// Action is one tool call of a turn.
type Action struct {
	Tool   string          `json:"tool"`
	Params json.RawMessage `json:"params,omitempty"`
	Status event.Status    `json:"status"`
	Result string          `json:"result"`
}

// AddTurn stores a turn.
func (s *Store) AddTurn(ctx context.Context, t Turn) error {
	actions, err := json.Marshal(t.Actions)
	if err != nil {
		return err
	}
	timings, err := json.Marshal(t.Timings)
	if err != nil {
		return err
	}
	_, err = s.db.ExecContext(ctx, "INSERT INTO turns (at, heard, think, reply, actions, outcome, timings) VALUES (?, ?, ?, ?, ?, ?, ?)",
		t.At.UnixMilli(), t.Heard, t.Think, t.Reply, string(actions), t.Outcome, string(timings))
	return err
}

const matchingTurns = `SELECT id, at, heard, think, reply, actions, outcome, timings FROM turns
	WHERE instr(lower(heard || ' ' || reply), lower(?)) `

// SearchTurns returns the turns whose request or reply holds a text, oldest first.
func (s *Store) SearchTurns(ctx context.Context, text string) ([]Turn, error) {
	return query(ctx, s, scanTurn, matchingTurns+"ORDER BY id", text)
}

// LatestTurns is SearchTurns for the newest few, newest first.
func (s *Store) LatestTurns(ctx context.Context, text string, most int) ([]Turn, error) {
	return query(ctx, s, scanTurn, matchingTurns+"ORDER BY id DESC LIMIT ?", text, most)
}

// EraseTurns erases the turns from before a time, from the history and from the model's context.
func (s *Store) EraseTurns(ctx context.Context, before time.Time) error {
	_, err := s.db.ExecContext(ctx, "DELETE FROM turns WHERE at < ?1; DELETE FROM context WHERE at < ?1", before.UnixMilli())
	return err
}

func scanTurn(rows *sql.Rows) (Turn, error) {
	var t Turn
	var at int64
	var actions, timings []byte
	if err := rows.Scan(&t.ID, &at, &t.Heard, &t.Think, &t.Reply, &actions, &t.Outcome, &timings); err != nil {
		return Turn{}, err
	}
	t.At = time.UnixMilli(at)
	err := errors.Join(json.Unmarshal(actions, &t.Actions), json.Unmarshal(timings, &t.Timings))
	return t, err
}
