package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"regexp"
	"slices"
	"strings"
	"time"

	"jarvis/act"
	"jarvis/brain/llm"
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
}

type step struct {
	Raw   string `json:"raw,omitempty"` // the model's own JSON, which must return to it letter for letter to stay in its cache
	Speak string `json:"speak,omitempty"`
	Calls []call `json:"calls,omitempty"`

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
	more   bool
	remedy string
}

type remembered struct {
	exchange
	id      int64
	outside bool
}

// controlToken is how chat templates mark who speaks. In outside text it could forge a message from the user.
var controlToken = regexp.MustCompile(`<(\||/?(?:start|end)_of_turn|\w+\|>)`)

func inert(text string) string { return controlToken.ReplaceAllString(text, "< $1") }

func (x exchange) messages(tools toolbox, native bool) []llm.Message {
	messages := []llm.Message{{Role: llm.User, Content: inert(x.User)}}
	for _, s := range x.Steps {
		said := llm.Message{Role: llm.Assistant, Content: inert(cmp.Or(s.Raw, s.json(tools)))}
		var results []llm.Message
		for _, c := range s.Calls {
			result := llm.Message{Role: llm.User, Content: inert(fmt.Sprintf("[%s %s] %s", c.Tool, c.Status, c.Result))}
			if native {
				said.Calls = append(said.Calls, llm.ToolCall{ID: c.ID, Name: c.Tool, Arguments: string(c.Params), Signature: c.Signature})
				result.Role, result.CallID = llm.Tool, c.ID
			}
			results = append(results, result)
		}
		if native {
			said.Content = inert(s.Speak)
		}
		messages = append(append(messages, said), results...)
	}
	return messages
}

// json writes a step in the json protocol.
func (s step) json(tools toolbox) string {
	written := struct {
		Actions []act.Call `json:"actions"`
		Speak   string     `json:"speak"`
		Done    bool       `json:"done"`
	}{Actions: []act.Call{}, Speak: s.Speak, Done: !slices.ContainsFunc(s.Calls, tools.reads)}
	for _, c := range s.Calls {
		written.Actions = append(written.Actions, c.Call)
	}
	data, _ := json.Marshal(written) // the parameters were checked when they were parsed
	return string(data)
}

// alternating joins the user's messages that follow each other, which some chat templates refuse.
func alternating(messages []llm.Message) (joined []llm.Message) {
	for _, m := range messages {
		n := len(joined)
		if n > 0 && m.Role == llm.User && joined[n-1].Role == llm.User {
			joined[n-1].Content += "\n" + m.Content
		} else {
			joined = append(joined, m)
		}
	}
	return joined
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
		r := remembered{id: row.ID, outside: row.Outside}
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
		s.Raw, s.Speak = "", words.Blank(s.Speak)
		for j, c := range s.Calls {
			s.Calls[j].Result = words.Blank(c.Result)
			if words.AnyIn(traces.TextOf(c.Params)) {
				s.Calls[j].Params = json.RawMessage("{}")
			}
		}
	}
}
