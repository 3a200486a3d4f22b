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
	ID       int64         `json:"id"`
	At       time.Time     `json:"time"`
	Heard    string        `json:"heard"`
	Think    string        `json:"think,omitempty"`
	Reply    string        `json:"reply"`
	Markdown bool          `json:"markdown,omitempty"` // the model wrote the reply
	Actions  []Action      `json:"actions,omitempty"`
	Outcome  event.Outcome `json:"outcome"`
	Timings  event.Timings `json:"timings"`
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
	_, err := s.PutTurn(ctx, t)
	return err
}

// PutTurn adds a turn that has no id, or rewrites one that has, less what has been erased since it began. It returns the id.
func (s *Store) PutTurn(ctx context.Context, t Turn) (id int64, err error) {
	err = s.use(ctx, func() error {
		for _, e := range s.since(t.At) {
			if e.all {
				return nil
			}
			t, _ = t.without(e.words)
		}
		id, err = s.putTurn(ctx, t)
		if err == nil && t.Outcome != event.Unfinished {
			_, err = s.indexSome(ctx)
		}
		return err
	})
	return id, err
}

func (s *Store) putTurn(ctx context.Context, t Turn) (int64, error) {
	actions, err := json.Marshal(t.Actions)
	if err != nil {
		return 0, err
	}
	timings, err := json.Marshal(t.Timings)
	if err != nil {
		return 0, err
	}
	const put = "REPLACE INTO turns (" + turnColumns + ") VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?)"
	return s.insert(ctx, put, t.ID, t.At.UnixMilli(), t.Heard, t.Think, t.Reply, string(actions), t.Outcome, string(timings), t.Markdown)
}

const (
	turnColumns = "id, at, heard, think, reply, actions, outcome, timings, markdown"
	allTurns    = "SELECT " + turnColumns + " FROM turns "
)

func scanTurn(rows *sql.Rows) (Turn, error) {
	var t Turn
	var at int64
	var actions, timings []byte
	if err := rows.Scan(&t.ID, &at, &t.Heard, &t.Think, &t.Reply, &actions, &t.Outcome, &timings, &t.Markdown); err != nil {
		return Turn{}, err
	}
	t.At = time.UnixMilli(at)
	err := errors.Join(json.Unmarshal(actions, &t.Actions), json.Unmarshal(timings, &t.Timings))
	return t, err
}
