package webui

import (
	"reflect"
	"strings"
	"testing"

	"jarvis/internal/base/event"
)

func mirrorOf(events ...event.Event) *mirror {
	m := &mirror{tabs: map[*tab]struct{}{}}
	for _, e := range events {
		m.pass(e)
	}
	return m
}

func TestAStalledTabIsDroppedAndDelaysNoOther(t *testing.T) {
	t.Parallel()
	m := mirrorOf()
	stalled, _ := m.join(false)
	live, _ := m.join(false)
	for range backlog + 1 {
		m.pass(event.Event{Body: event.Idle{}})
		<-live.events
	}
	if _, kept := m.tabs[live]; !kept || len(m.tabs) != 1 {
		t.Fatalf("%d tabs are left", len(m.tabs))
	}
	for range stalled.events { // it ends only if the channel was closed
	}
}

func TestANewTabCatchesUpOnTheLatestTurnsOnly(t *testing.T) {
	t.Parallel()
	m := mirrorOf()
	for turn := int64(1); turn <= 100; turn++ {
		m.pass(event.Event{Turn: turn, Body: event.ToolResult{Result: strings.Repeat("é", keptResult+9)}})
		m.pass(event.Event{Turn: turn, Body: event.Done{}})
	}
	_, missed := m.join(true)
	if len(missed) != 2*keptTurns || missed[0].Turn != 101-keptTurns {
		t.Errorf("%d events, from turn %d", len(missed), missed[0].Turn)
	}
	if got := missed[0].Body.(event.ToolResult).Result; got != strings.Repeat("é", keptResult)+"…" {
		t.Errorf("a result of %d bytes was kept", len(got))
	}
}

func TestOnlyWhatStillHoldsIsKept(t *testing.T) {
	t.Parallel()
	open := event.Event{Turn: 2, Body: event.Approval{ID: 2}}
	settings := event.Event{Body: event.Settings{Name: "Friday"}}
	mended := event.Event{Body: event.Trouble{Topic: "key"}}
	m := mirrorOf(
		event.Event{Body: event.Settings{Name: "Jarvis"}},
		event.Event{Body: event.Trouble{Topic: "key", Message: "No key."}},
		event.Event{Body: event.Error{Message: "Offline."}},
		event.Event{Body: event.Notice{Title: "Hello"}},
		event.Event{Turn: 1, Body: event.Heard{Text: "a secret"}},
		event.Event{Turn: 1, Body: event.Approval{ID: 1}},
		event.Event{Turn: 1, Body: event.Answered{ID: 1}},
		open, settings, mended,
		event.Event{Body: event.Erased{}},
	)
	if _, missed := m.join(true); !reflect.DeepEqual(missed, []event.Event{open, settings, mended}) {
		t.Errorf("a tab that catches up got %+v", missed)
	}
	if _, missed := m.join(false); !reflect.DeepEqual(missed, []event.Event{open}) {
		t.Errorf("another got %+v", missed)
	}
}

func TestANewTabGetsNoTurnThatHoldsAPasswordOrAForgottenFact(t *testing.T) {
	t.Parallel()
	_, missed := mirrorOf(
		event.Event{Turn: 1, Body: event.Heard{Text: "remember it"}},
		event.Event{Turn: 2, Body: event.Forgotten{}}, event.Event{Turn: 2, Body: event.Response{}}, event.Event{Turn: 2, Body: event.Done{}},
		event.Event{Turn: 3, Body: event.Heard{Text: "hello"}},
		event.Event{Turn: 4, Body: event.Heard{Text: "type it"}}, event.Event{Turn: 4, Body: event.Secret{}},
		event.Event{Turn: 4, Body: event.Response{}},
	).join(true)
	if len(missed) != 1 || missed[0].Turn != 3 {
		t.Errorf("got %+v", missed)
	}
}
