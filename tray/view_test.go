package tray

import (
	"testing"

	"jarvis/internal/base/event"
)

func TestTheViewFollowsTheEvents(t *testing.T) {
	v := view{stage: idle, troubles: map[string]string{}}
	for _, c := range []struct {
		body           event.Body
		look           look
		status, notice string
	}{
		{event.Settings{Key: "F9"}, idle, "Hold F9 and speak", ""},
		{event.Trouble{Topic: "key", Message: "No key."}, troubled, "No key.", "No key."},
		{event.Trouble{Topic: "key", Message: "No key."}, troubled, "No key.", ""},
		{event.Listening{}, listening, "Listening", ""},
		{event.Progress{Task: "whisper", Done: 1, Total: 4}, listening, "whisper, 25%", ""},
		{event.Error{Message: "Offline."}, listening, "Listening", "Offline."},
		{event.Trouble{Topic: "key"}, listening, "Listening", ""},
		{event.Settings{Muted: true}, listening, "Listening", ""},
		{event.Response{Speak: "Hi."}, listening, "Listening", "Hi."},
		{event.Idle{}, muted, "Muted", ""},
	} {
		if notice := v.apply(event.Event{Body: c.body}); v.look() != c.look || v.status() != c.status || notice.Text != c.notice {
			t.Errorf("after %+v: %s, %q, %+v", c.body, v.look(), v.status(), notice)
		}
	}
}

func TestEachLookHasItsOwnIcon(t *testing.T) {
	seen := map[string]bool{}
	for _, l := range []look{idle, listening, thinking, acting, asking, speaking, muted, troubled} {
		icon := string(drawIcon(l, badges{}))
		if seen[icon] || icon == string(drawIcon(l, badges{remote: true})) || icon == string(drawIcon(l, badges{micOpen: true})) || len(icons[l].marks) == 0 {
			t.Errorf("%s has no icon of its own", l)
		}
		seen[icon] = true
	}
}
