package history

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"jarvis/internal/base/config"
	"jarvis/internal/base/event"
	"jarvis/internal/base/store"
)

// recorded returns what is in the history after some events.
func recorded(t *testing.T, keepDays int, all ...event.Event) []store.Turn {
	t.Helper()
	data, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "test.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer data.Close()
	events := make(chan event.Event, len(all))
	for _, e := range all {
		events <- e
	}
	close(events)
	Recorder{
		Store:    data,
		Bus:      &event.Bus{},
		Settings: func() config.Config { return config.Config{History: config.History{KeepDays: keepDays}} },
		Shorten:  func(text string, limit int) string { return text[:min(limit, len(text))] },
	}.Follow(t.Context(), events)
	turns, err := data.SearchTurns(t.Context(), "")
	if err != nil {
		t.Fatal(err)
	}
	return turns
}

func on(day int, turn int64, body event.Body) event.Event {
	return event.Event{Turn: turn, Time: time.Date(2026, 1, day, 12, 0, 0, 0, time.UTC), Body: body}
}

func TestATurnIsKeptApartFromAnEmptyOneThatOverlapsIt(t *testing.T) {
	t.Parallel()
	turns := recorded(t, 90,
		on(1, 1, event.Heard{Text: "read it"}),
		on(1, 1, event.Executing{Tool: "read", Params: json.RawMessage(`{"page":2}`)}),
		on(1, 2, event.Error{Message: "No microphone."}),
		on(1, 2, event.Done{Outcome: event.Broken}),
		on(1, 1, event.ToolResult{Tool: "read", Status: event.OK, Result: strings.Repeat("a", 9000)}),
		on(1, 1, event.Response{Speak: "It is long."}),
		on(1, 1, event.Done{Outcome: event.Completed}),
	)
	if len(turns) != 1 || turns[0].Reply != "It is long." || turns[0].Outcome != event.Completed {
		t.Fatalf("got %+v", turns)
	}
	action := turns[0].Actions[0]
	if string(action.Params) != `{"page":2}` || len(action.Result) != keptResult {
		t.Errorf("got %s, and a result of %d characters", action.Params, len(action.Result))
	}
}

func TestTurnsAreKeptForTheDaysOfTheSettings(t *testing.T) {
	t.Parallel()
	for keepDays, want := range map[int]int{0: 0, 5: 1, 30: 2} {
		turns := recorded(t, keepDays,
			on(1, 1, event.Heard{Text: "old"}), on(1, 1, event.Done{}),
			on(20, 2, event.Heard{Text: "new"}), on(20, 2, event.Done{}),
		)
		if len(turns) != want {
			t.Errorf("for %d days, %d turns are left", keepDays, len(turns))
		}
	}
}

func TestATurnThatIsCutOffIsKeptAsFarAsItCame(t *testing.T) {
	t.Parallel()
	turns := recorded(t, 90,
		on(1, 1, event.Heard{Text: "a story"}), on(1, 1, event.Partial{Text: "Once."}), on(1, 1, event.Partial{Text: "Then."}),
		on(1, 1, event.Done{Outcome: event.Stopped}),
		on(1, 2, event.Heard{Text: "another"}), on(1, 2, event.Partial{Text: "Twice."}),
	)
	var got []string
	for _, turn := range turns {
		got = append(got, turn.Heard, turn.Reply, string(turn.Outcome))
	}
	if strings.Join(got, "|") != "a story|Once. Then.|stopped|another|Twice.|unfinished" {
		t.Errorf("got %q", got)
	}
}

func TestATurnWithAPasswordIsKeptWithoutItsWords(t *testing.T) {
	t.Parallel()
	turns := recorded(t, 90,
		on(1, 1, event.Heard{Text: "type hunter2"}),
		on(1, 1, event.Executing{Tool: "type_text", Params: json.RawMessage(`{"text":"hunter2"}`)}),
		on(1, 1, event.Secret{}),
		on(1, 1, event.ToolResult{Tool: "type_text", Status: event.Denied}),
		on(1, 1, event.Response{Speak: "I will not type hunter2."}), on(1, 1, event.Done{}),
	)
	if stored, _ := json.Marshal(turns); strings.Contains(string(stored), "hunter2") || !strings.Contains(string(stored), "denied") {
		t.Errorf("got %s", stored)
	}
}
