package event

import (
	"encoding/json"
	"reflect"
	"testing"
	"time"
)

func TestAnEventIsOneFlatObjectAndComesBackWhole(t *testing.T) {
	t.Parallel()
	at := time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC)
	actions := []ToolResult{{Tool: "screenshot", Status: OK, Result: "a.png"}}
	e := Event{Turn: 7, Time: at, Body: Response{Text: "Hi", Speak: "Hi", Actions: actions}}
	got, _ := json.Marshal(e)
	want := `{"type":"response","turn":7,"time":"2026-01-02T03:04:05Z","text":"Hi","speak":"Hi","think":"",` +
		`"actions_results":[{"tool":"screenshot","status":"ok","result":"a.png"}]}`
	if string(got) != want {
		t.Errorf("got %s", got)
	}
	for name, kind := range types {
		sent := Event{Turn: 1, Time: at, Body: reflect.Zero(kind).Interface().(Body)}
		data, _ := json.Marshal(sent)
		var received Event
		err := json.Unmarshal(data, &received)
		if err != nil || !reflect.DeepEqual(sent, received) || received.Type() != name {
			t.Errorf("%s came back as %+v (%v)", data, received, err)
		}
	}
}

func TestAStalledReaderHoldsNobodyUp(t *testing.T) {
	t.Parallel()
	var bus Bus
	stalled, _ := bus.Subscribe()
	awake, cancel := bus.Subscribe()
	defer cancel()
	for turn := range int64(2 * backlog) {
		bus.Publish(turn, Idle{})
		if e := <-awake; e.Turn != turn {
			t.Fatalf("got turn %d, want %d", e.Turn, turn)
		}
	}
	kept := 0
	for range stalled {
		kept++
	}
	if kept != backlog {
		t.Errorf("the stalled reader kept %d events", kept)
	}
}

func TestADownloadsProgressDropsNoReader(t *testing.T) {
	t.Parallel()
	var bus Bus
	events, cancel := bus.Subscribe()
	for range 2 * backlog {
		bus.Publish(0, Progress{})
	}
	bus.Publish(0, Idle{})
	cancel()
	var last Event
	for e := range events {
		last = e
	}
	if last.Type() != "idle" {
		t.Errorf("the last that it got is %s", last.Type())
	}
}
