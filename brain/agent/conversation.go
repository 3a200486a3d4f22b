package agent

import (
	"context"
	"encoding/json"
	"log/slog"
	"slices"
	"strings"
	"time"

	"jarvis/act"
	"jarvis/internal/base/event"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/store"
	"jarvis/internal/base/traces"
)

const (
	// idleTime is how long outside text stays in the context after the last turn.
	idleTime = 5 * time.Minute
	// A model that starts afresh must read its whole context, so it gets only so many turns. Of the reflex's turns since the
	// model last spoke, it gets fewer still.
	turnsAfterPause, unreadTurns = 6, 3
)

// exchange is one turn as the model sees it. It is stored as JSON.
type exchange struct {
	User   string `json:"user"`
	Steps  []step `json:"steps"`
	Reflex bool   `json:"reflex,omitempty"`

	isOver bool
}

type step struct {
	Prompt string `json:"prompt,omitempty"` // what Jarvis has put to the model just before it
	Raw    string `json:"raw,omitempty"`    // the model's own JSON, which must return to it letter for letter to stay in its cache
	Speak  string `json:"speak,omitempty"`
	Calls  []call `json:"calls,omitempty"`

	think string
	done  bool
}

type call struct {
	act.Call
	ID        string       `json:"id"`
	Signature string       `json:"signature,omitempty"`
	Status    event.Status `json:"status"`
	Result    string       `json:"result"`

	// Known only in the turn that made it.
	reply  lang.Phrase
	remedy string
	file   string // the one that it has found or read
	whole  string // all of that file, if it is plain text
	source lang.Phrase
}

type remembered struct {
	exchange
	id      int64
	outside bool
}

// elide shortens the oldest long result, and reports whether there was one.
func (x exchange) elide() bool {
	const short = 200
	for _, s := range x.Steps {
		for i, c := range s.Calls {
			if cut := act.Shorten(c.Result, short); cut != c.Result {
				s.Calls[i].Result = cut
				return true
			}
		}
	}
	return false
}

// recall returns the context, less what has expired.
func (a *Agent) recall(ctx context.Context) ([]remembered, error) {
	rows, err := a.Store.Exchanges(ctx)
	if len(rows) == 0 {
		return nil, unlessFault(err)
	}
	paused := time.Since(rows[len(rows)-1].At) > idleTime
	afresh := paused
	a.resumed.Do(func() { afresh = true })
	var kept, expired []remembered
	unread := true
	for _, row := range slices.Backward(rows) {
		r := remembered{exchange: exchange{isOver: true}, id: row.ID, outside: row.Outside}
		damaged := json.Unmarshal(row.Content, &r.exchange) != nil || len(r.Steps) == 0
		unread = unread && r.Reflex
		if damaged || (paused && r.outside) || (afresh && len(kept) == turnsAfterPause) || (unread && len(kept) == unreadTurns) {
			expired = append(expired, r)
		} else {
			kept = append(kept, r)
		}
	}
	a.drop(ctx, expired)
	slices.Reverse(kept)
	return kept, nil
}

func (a *Agent) drop(ctx context.Context, turns []remembered) {
	for _, r := range turns {
		if err := a.Store.DeleteExchange(ctx, r.id); err != nil { // it keeps its mark, so it does no harm where it is
			slog.Warn("cutting the context", "error", err)
		}
	}
}

// keep stores a turn that began at a time. Without its store, a conversation goes on from turn to turn with no context.
func (a *Agent) keep(ctx context.Context, began time.Time, x exchange, outside bool) error {
	content, err := json.Marshal(x)
	if err != nil {
		return err
	}
	return unlessFault(a.Store.AddExchange(ctx, store.Exchange{At: time.Now(), Began: began, Outside: outside, Content: content}))
}

// unlessFault passes over what the store has reported itself.
func unlessFault(err error) error {
	if store.IsFault(err) {
		return nil
	}
	return err
}

// Note puts a turn of the reflex into the conversation, so that "close it" can follow "open Firefox".
func (a *Agent) Note(ctx context.Context, text string, calls []act.Call, outcomes []act.Outcome) error {
	return a.NoteSince(ctx, time.Now(), text, calls, outcomes)
}

// NoteSince is Note for a turn that began at a time. It is left out if it holds a password, or an erasure has overtaken it.
func (a *Agent) NoteSince(ctx context.Context, began time.Time, text string, calls []act.Call, outcomes []act.Outcome) error {
	s, outside, secret := step{}, false, act.StatesPassword(text)
	for i, outcome := range outcomes {
		c := newCall("", outcome.Tool, calls[i].Params, "")
		c.Status, c.Result = outcome.Status, act.Shorten(outcome.Text, maxResult/2)
		outside, secret = outside || outcome.Outside, secret || outcome.Secret
		if isDescribed(c.Tool) {
			s.Calls = append(s.Calls, c)
		}
	}
	_, err := a.recall(ctx) // what has expired must go before this turn ends the pause
	if err != nil || len(s.Calls) == 0 || secret {
		return err
	}
	return a.keep(ctx, began, exchange{User: text, Steps: []step{s}, Reflex: true}, outside)
}

// blank takes the words of a forgotten fact out of a turn that is under way. The request stays, since more of it may be to do.
func (x *exchange) blank(words traces.Words, request string) {
	x.User = words.Blank(strings.TrimSuffix(x.User, request)) + request
	for i := range x.Steps {
		s := &x.Steps[i]
		s.Raw, s.Speak, s.Prompt = "", words.Blank(s.Speak), words.Blank(s.Prompt)
		for j, c := range s.Calls {
			s.Calls[j].Result = words.Blank(c.Result)
			if words.AnyIn(traces.TextOf(c.Params)) {
				s.Calls[j].Params = json.RawMessage("{}")
			}
		}
	}
}
