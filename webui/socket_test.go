package webui

import (
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"jarvis/internal/base/event"
)

type client struct {
	*websocket.Conn
	t *testing.T
}

func (s site) dial(query string) client {
	t := s.t
	address := strings.NewReplacer("http:", "ws:", "/?", "/ws?").Replace(s.Address()) + query
	conn, resp, err := websocket.DefaultDialer.Dial(address, nil)
	if err != nil {
		t.Fatal(err)
	}
	resp.Body.Close()
	t.Cleanup(func() { conn.Close() })
	conn.SetReadDeadline(time.Now().Add(time.Minute))
	c := client{Conn: conn, t: t}
	c.expect(`"type":"startup"`)
	return c
}

func (c client) say(text string) { c.WriteMessage(websocket.TextMessage, []byte(text)) }

func (c client) expect(part string) {
	c.t.Helper()
	if _, got, err := c.ReadMessage(); !strings.Contains(string(got), part) {
		c.t.Fatalf("got %.200s and %v, want %s", got, err, part)
	}
}

// skipTo reads up to an event.
func (c client) skipTo(part string) {
	c.t.Helper()
	for {
		_, got, err := c.ReadMessage()
		if err != nil {
			c.t.Fatalf("%v before %s", err, part)
		}
		if strings.Contains(string(got), part) {
			return
		}
	}
}

func TestNonsenseALongMessageAndAFloodAreRefusedInWords(t *testing.T) {
	t.Parallel()
	c := serve(t, Options{}).dial("")
	const hi = `{"type":"message","content":"hi"}`
	for _, exchange := range [][2]string{
		{"nonsense", "Expected"},
		{`{"type":"x"}`, "Expected"},
		{strings.Repeat("x", 1<<20), "64 KB"},
		{hi, "You said hi"},
	} {
		c.say(exchange[0])
		c.expect(exchange[1])
	}
	for range 10 * burst {
		c.say(hi)
	}
	c.skipTo("Too many messages")
}

func TestAnswersAndPressesReachTheHost(t *testing.T) {
	t.Parallel()
	s := serve(t, Options{})
	c := s.dial("")
	c.say(`{"type":"answer","id":4,"approved":true}`)
	s.expectCall("answer 4 true")
	c.say(`{"type":"press","content":"talk"}`)
	s.expectCall("press talk")
}

func TestAMeterHoldsTheMicrophoneUntilItsTabCloses(t *testing.T) {
	t.Parallel()
	s := serve(t, Options{})
	c := s.dial("")
	if connected, visible := s.Tabs(); !connected || visible {
		t.Errorf("connected: %v, visible: %v", connected, visible)
	}
	c.say(`{"type":"view","visible":true,"levels":true,"meter":true}`)
	s.expectCall("hold")
	c.expect(`"microphone":0.5,"speaker":0.25`)
	if _, visible := s.Tabs(); !visible {
		t.Error("the tab does not count as visible")
	}
	c.Close()
	s.expectCall("release")
}

func TestATabThatAsksIsToldWhatItMissed(t *testing.T) {
	t.Parallel()
	s := serve(t, Options{})
	first := s.dial("")
	s.bus.Publish(1, event.Heard{Text: "good morning"})
	first.expect("good morning")
	s.dial("&catch_up").expect("good morning")
}
