package app

import (
	"context"
	"encoding/json"
	"log/slog"

	"jarvis/act"
	"jarvis/internal/base/event"
	"jarvis/internal/base/store"
)

// keptResult is how many characters of a tool's result the history holds.
const keptResult = 4000

// keepHistory makes a record of each turn from its events.
func (c *core) keepHistory(events <-chan event.Event) {
	type record struct {
		store.Turn
		params json.RawMessage // of the call that is running
	}
	open := map[int64]*record{}
	for e := range events {
		if e.Turn == 0 {
			continue
		}
		if open[e.Turn] == nil {
			open[e.Turn] = &record{Turn: store.Turn{At: e.Time}}
		}
		switch r := open[e.Turn]; body := e.Body.(type) {
		case event.Heard:
			r.Heard = body.Text
		case event.Executing:
			if r.params = body.Params; len(r.params) > 4*keptResult {
				r.params = nil
			}
		case event.ToolResult:
			r.Actions = append(r.Actions, store.Action{Tool: body.Tool, Params: r.params, Status: body.Status, Result: act.Shorten(body.Result, keptResult)})
		case event.Response:
			r.Reply, r.Think = body.Speak, body.Think
		case event.Error:
			r.Reply = body.Message
		case event.Done:
			delete(open, e.Turn)
			if r.Outcome, r.Timings = body.Outcome, body.Timings; r.Heard == "" && len(r.Actions) == 0 {
				continue
			}
			if err := c.record(context.Background(), r.Turn); err != nil {
				slog.Error("saving a turn", "error", err)
				c.bus.Publish(0, event.Notice{Title: "That turn is not in the history", Text: err.Error()})
			}
		}
	}
}

// record stores a turn, and erases those that have been kept for long enough.
func (c *core) record(ctx context.Context, turn store.Turn) error {
	days := c.settings().History.KeepDays
	if err := c.store.EraseTurns(ctx, turn.At.AddDate(0, 0, -max(days, 1))); err != nil || days == 0 {
		return err
	}
	return c.store.AddTurn(ctx, turn)
}
