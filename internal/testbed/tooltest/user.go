// Package tooltest calls tools through a real gate, as a user would, and checks what comes of it.
package tooltest

import (
	"context"
	"encoding/json"
	"path/filepath"
	"slices"
	"testing"

	"jarvis/act"
	"jarvis/internal/base/store"
)

// User makes calls and answers the gate's questions.
type User struct {
	Caller  act.Caller
	Tools   []act.Tool
	Journal act.Journal // needed by tools whose changes can be undone
	// Meanwhile runs while a question is open. It may be nil.
	Meanwhile func()

	t testing.TB
}

// New returns a user of these tools.
func New(t testing.TB, tools ...act.Tool) *User { return &User{Tools: tools, t: t} }

// Store opens an empty store that lasts as long as the test.
func Store(t testing.TB) *store.Store {
	t.Helper()
	s, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "jarvis.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

// Call gives a tool its parameters as names and values in turn, and says no to any question.
func (u *User) Call(tool string, params ...string) Outcome {
	u.t.Helper()
	return u.do(tool, object(params), false)
}

// Allow is Call with a yes to any question.
func (u *User) Allow(tool string, params ...string) Outcome {
	u.t.Helper()
	return u.do(tool, object(params), true)
}

// CallJSON is Call for parameters that are not all text.
func (u *User) CallJSON(tool, params string) Outcome {
	u.t.Helper()
	return u.do(tool, json.RawMessage(params), false)
}

func object(pairs []string) json.RawMessage {
	values := map[string]string{}
	for pair := range slices.Chunk(pairs, 2) {
		values[pair[0]] = pair[1]
	}
	data, _ := json.Marshal(values) // text always has a JSON form
	return data
}

// do uses a new gate for each call, so that no test waits for the limit on actions in a second.
func (u *User) do(tool string, params json.RawMessage, answer bool) Outcome {
	u.t.Helper()
	outcome := Outcome{t: u.t, call: tool + " " + act.Shorten(string(params), 200)}
	u.Caller.Ask = func(_ context.Context, question act.Question) bool {
		outcome.Question = &question
		if u.Meanwhile != nil {
			u.Meanwhile()
		}
		return answer
	}
	gate := act.NewGate(u.Tools...)
	gate.Journal = u.Journal
	outcome.Outcome = gate.Do(u.t.Context(), &u.Caller, act.Call{Tool: tool, Params: params})
	outcome.checkArguments()
	return outcome
}
