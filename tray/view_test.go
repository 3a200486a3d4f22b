package tray

import (
	"testing"

	"jarvis/internal/base/event"
)

func TestTheViewFollowsTheEvents(t *testing.T) {
	t.Parallel()
	v := newView()
	for _, c := range []struct {
		body           event.Body
		look           look
		status, notice string
	}{
		{body: event.Settings{Key: "F9"}, look: idle, status: "Hold F9 and speak"},
		{body: event.Trouble{Topic: "key", Message: "No key."}, look: troubled, status: "No key.", notice: "No key."},
		{body: event.Trouble{Topic: "key", Message: "No key."}, look: troubled, status: "No key."},
		{body: event.Listening{}, look: listening, status: "Listening"},
		{body: event.Progress{Task: "whisper", Done: 1, Total: 4}, look: listening, status: "whisper, 25%"},
		{body: event.Error{Message: "Offline."}, look: listening, status: "Listening", notice: "Offline."},
		{body: event.Trouble{Topic: "key"}, look: listening, status: "Listening"},
		{body: event.Settings{Muted: true}, look: listening, status: "Listening"},
		{body: event.Response{Speak: "Hi."}, look: listening, status: "Listening", notice: "Hi."},
		{body: event.Idle{}, look: muted, status: "Muted"},
	} {
		notice := v.apply(event.Event{Body: c.body})
		if v.look() != c.look || v.status() != c.status || notice.Text != c.notice {
			t.Errorf("after %+v: %s, %q, %+v", c.body, v.look(), v.status(), notice)
		}
	}
}

func TestEachLookHasItsOwnIcon(t *testing.T) {
	t.Parallel()
	seen := map[string]bool{}
	for _, l := range []look{idle, listening, thinking, acting, asking, speaking, muted, troubled} {
		if len(icons[l].marks) == 0 {
			t.Errorf("%s has no marks", l)
		}
		for _, with := range []badges{{}, {remote: true}, {micOpen: true}} {
			picture := string(drawIcon(l, with))
			if seen[picture] {
				t.Errorf("%s with %+v has no icon of its own", l, with)
			}
			seen[picture] = true
		}
	}
}
