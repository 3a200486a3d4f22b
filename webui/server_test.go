package webui

import (
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"jarvis/internal/event"
)

func TestOnlyItsOwnPageWithTheTokenMayTalk(t *testing.T) {
	var bus event.Bus
	s, err := Start(Options{TokenFile: filepath.Join(t.TempDir(), "token"), Bus: &bus, Greeting: func() string { return "Hello" },
		Send: func(text string) error {
			bus.Publish(1, event.Response{Speak: "You said " + text})
			return nil
		}})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	page, _ := url.Parse(s.Address())
	address := "ws://" + page.Host + "/ws?" + page.RawQuery

	for name, c := range map[string]struct {
		address string
		header  http.Header
	}{
		"no token":       {"ws://" + page.Host + "/ws", nil},
		"wrong token":    {address + "x", nil},
		"foreign origin": {address, http.Header{"Origin": {"http://example.test"}}},
		"foreign host":   {address, http.Header{"Host": {"example.test:" + page.Port()}}},
	} {
		if _, resp, err := websocket.DefaultDialer.Dial(c.address, c.header); err == nil || resp.Body.Close() != nil || resp.StatusCode/100 != 4 {
			t.Errorf("%s was let in", name)
		}
	}

	conn, resp, err := websocket.DefaultDialer.Dial(address, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	defer conn.Close()
	for _, exchange := range [][2]string{
		{"", `"type":"startup"`}, {`{"type":"message","content":"hi"}`, `"speak":"You said hi"`}, {"nonsense", `"type":"error"`},
	} {
		if exchange[0] != "" {
			conn.WriteMessage(websocket.TextMessage, []byte(exchange[0]))
		}
		if _, got, _ := conn.ReadMessage(); !strings.Contains(string(got), exchange[1]) {
			t.Errorf("got %s, want %s", got, exchange[1])
		}
	}
}
