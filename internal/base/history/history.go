// Package history makes a record of each turn from its events.
package history

import (
	"cmp"
	"context"
	"encoding/json"
	"log/slog"
	"strings"
	"time"

	"jarvis/internal/base/config"
	"jarvis/internal/base/event"
	"jarvis/internal/base/store"
)

// How many characters of a tool's result the history holds, and how many bytes of its parameters.
const keptResult, keptParams = 4000, 16000

// hidden stands for the words of a turn that held a password.
const hidden = "•••"

// Recorder puts turns into a store.
type Recorder struct {
	Store    *store.Store
	Bus      *event.Bus // is told of a turn that could not be saved
	Settings func() config.Config
	Shorten  func(text string, limit int) string
	// Waiting takes those who wait for it to catch up. It may be nil.
	Waiting chan chan struct{}
}

// CatchUp returns once Follow has stored all that has been published so far.
func (r Recorder) CatchUp() {
	const patience = 10 * time.Second // Follow may have been dropped by the bus
	done := make(chan struct{})
	select {
	case r.Waiting <- done:
		<-done
	case <-time.After(patience):
	}
}

type record struct {
	store.Turn
	params json.RawMessage // of the call that is running
	secret bool
}

// Follow records until the events end. It outlasts ctx, so that the last turn is saved too.
func (r Recorder) Follow(ctx context.Context, events <-chan event.Event) {
	ctx = context.WithoutCancel(ctx)
	open := map[int64]*record{}
	hourly := time.Tick(time.Hour)
	for {
		select {
		case now := <-hourly:
			r.Expire(ctx, now)
		case done := <-r.Waiting:
			for range len(events) {
				r.take(ctx, open, <-events)
			}
			close(done)
		case e, more := <-events:
			if !more {
				return
			}
			r.take(ctx, open, e)
		}
	}
}

func (r Recorder) take(ctx context.Context, open map[int64]*record, e event.Event) {
	if _, changed := e.Body.(event.Settings); changed {
		r.Expire(ctx, e.Time)
	}
	if e.Turn == 0 {
		return
	}
	if open[e.Turn] == nil {
		open[e.Turn] = &record{Turn: store.Turn{At: e.Time, Outcome: event.Unfinished}}
	}
	turn := open[e.Turn]
	if !r.note(turn, e.Body) {
		return
	}
	err := r.save(ctx, turn)
	if _, isSecret := e.Body.(event.Secret); isSecret && err == nil {
		err = r.Store.Scrub(ctx) // the words were stored before it was known what they are
	}
	if _, done := e.Body.(event.Done); done {
		delete(open, e.Turn)
		r.Expire(ctx, e.Time)
		r.tell("That turn is not in the history", err)
	}
}

// note reports whether the record has changed.
func (r Recorder) note(turn *record, body event.Body) bool {
	switch body := body.(type) {
	case event.Heard:
		turn.Heard = body.Text
	case event.Executing:
		turn.params = body.Params
		if len(turn.params) > keptParams {
			turn.params = nil
		}
		return false
	case event.ToolResult:
		result := r.Shorten(body.Result, keptResult)
		turn.Actions = append(turn.Actions, store.Action{Tool: body.Tool, Params: turn.params, Status: body.Status, Result: result})
	case event.Partial:
		turn.Reply = strings.TrimSpace(turn.Reply + " " + body.Text)
	case event.Response:
		turn.Reply, turn.Think = cmp.Or(body.Text, body.Speak), body.Think
		turn.Markdown = body.Markdown
	case event.Error:
		turn.Reply = strings.TrimSpace(turn.Reply + " " + body.Message)
	case event.Secret:
		turn.secret = true
	case event.Done:
		turn.Outcome, turn.Timings = body.Outcome, body.Timings
	default:
		return false
	}
	return true
}

// save stores a turn in which something was heard or done, as far as it has come, so that a crash does not lose it.
func (r Recorder) save(ctx context.Context, turn *record) error {
	if (turn.Heard == "" && len(turn.Actions) == 0) || r.Settings().History.KeepDays == 0 {
		return nil
	}
	stored := turn.Turn
	if turn.secret {
		stored.Heard, stored.Think, stored.Reply, stored.Actions = hidden, "", "", nil
		for _, action := range turn.Actions {
			stored.Actions = append(stored.Actions, store.Action{Tool: action.Tool, Status: action.Status})
		}
	}
	id, err := r.Store.PutTurn(ctx, stored)
	if err == nil {
		turn.ID = id
	}
	return err
}

// Expire erases what has been kept for long enough.
func (r Recorder) Expire(ctx context.Context, now time.Time) {
	r.tell("Old turns could not be erased", r.Store.Expire(ctx, now, r.Settings().History.KeepDays))
}

// tell passes over the faults that the store has reported itself.
func (r Recorder) tell(title string, err error) {
	if err != nil && !store.IsFault(err) {
		slog.Error(title, "error", err)
		r.Bus.Publish(0, event.Notice{Title: title, Text: err.Error()})
	}
}
