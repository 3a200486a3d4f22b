// Package history makes a record of each turn from its events.
package history

import (
	"context"
	"encoding/json"
	"log/slog"

	"jarvis/internal/base/config"
	"jarvis/internal/base/event"
	"jarvis/internal/base/store"
)

// How many characters of a tool's result the history holds, and how many bytes of its parameters.
const keptResult, keptParams = 4000, 16000

// Recorder puts turns into a store.
type Recorder struct {
	Store    *store.Store
	Bus      *event.Bus // is told of a turn that could not be saved
	Settings func() config.Config
	Shorten  func(text string, limit int) string
}

type record struct {
	store.Turn
	params json.RawMessage // of the call that is running
}

// Follow records until the events end. It outlasts ctx, so that the last turn is saved too.
func (r Recorder) Follow(ctx context.Context, events <-chan event.Event) {
	open := map[int64]*record{}
	for e := range events {
		if e.Turn == 0 {
			continue
		}
		if open[e.Turn] == nil {
			open[e.Turn] = &record{Turn: store.Turn{At: e.Time}}
		}
		turn := open[e.Turn]
		r.note(turn, e.Body)
		if _, done := e.Body.(event.Done); !done {
			continue
		}
		delete(open, e.Turn)
		if err := r.save(context.WithoutCancel(ctx), turn.Turn); err != nil {
			slog.Error("saving a turn", "error", err)
			r.Bus.Publish(0, event.Notice{Title: "That turn is not in the history", Text: err.Error()})
		}
	}
}

func (r Recorder) note(turn *record, body event.Body) {
	switch body := body.(type) {
	case event.Heard:
		turn.Heard = body.Text
	case event.Executing:
		turn.params = body.Params
		if len(turn.params) > keptParams {
			turn.params = nil
		}
	case event.ToolResult:
		result := r.Shorten(body.Result, keptResult)
		turn.Actions = append(turn.Actions, store.Action{Tool: body.Tool, Params: turn.params, Status: body.Status, Result: result})
	case event.Response:
		turn.Reply, turn.Think = body.Speak, body.Think
	case event.Error:
		turn.Reply = body.Message
	case event.Done:
		turn.Outcome, turn.Timings = body.Outcome, body.Timings
	}
}

// save stores a turn in which something was heard or done, and erases those that have been kept for long enough.
func (r Recorder) save(ctx context.Context, turn store.Turn) error {
	if turn.Heard == "" && len(turn.Actions) == 0 {
		return nil
	}
	days := r.Settings().History.KeepDays
	err := r.Store.EraseTurns(ctx, turn.At.AddDate(0, 0, -max(days, 1)))
	if err != nil || days == 0 {
		return err
	}
	return r.Store.AddTurn(ctx, turn)
}
