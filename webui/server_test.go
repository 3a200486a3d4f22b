package webui

import (
	"fmt"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"jarvis/internal/base/event"
)

// parrot answers each message with itself. The real host is tested in internal/e2e.
type parrot struct {
	Host
	bus event.Bus
}

func (*parrot) Greeting() string { return "Hello" }

func (p *parrot) Send(text string) error {
	p.bus.Publish(1, event.Response{Speak: "You said " + text})
	return nil
}

func serve(t *testing.T) (*Server, *parrot, string) {
	p := &parrot{}
	s, err := Start(Options{TokenFile: filepath.Join(t.TempDir(), "token"), Screenshots: t.TempDir(), Bus: &p.bus, Host: p})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s, p, strings.NewReplacer("http:", "ws:", "/?", "/ws?").Replace(s.Address())
}

type client struct {
	*websocket.Conn
	t *testing.T
}

func dial(t *testing.T, address string) client {
	conn, resp, err := websocket.DefaultDialer.Dial(address, nil)
	if err != nil {
		t.Fatal(err)
	}
	resp.Body.Close()
	t.Cleanup(func() { conn.Close() })
	conn.SetReadDeadline(time.Now().Add(time.Minute))
	c := client{conn, t}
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
		if _, got, err := c.ReadMessage(); err != nil {
			c.t.Fatalf("%v before %s", err, part)
		} else if strings.Contains(string(got), part) {
			return
		}
	}
}

func TestP1OnlyItsOwnPageWithTheTokenGetsIn(t *testing.T) {
	s, _, _ := serve(t)
	page, _ := url.Parse(s.Address())
	if page.Hostname() != "127.0.0.1" {
		t.Errorf("it serves at %s", page)
	}
	for _, path := range []string{"/", "/ws", "/api/history", "/api/export", "/api/setup", "/api/screenshots/screenshot-1.png"} {
		for name, change := range map[string]func(*http.Request){
			"no token":       func(r *http.Request) { r.URL.RawQuery = "" },
			"wrong token":    func(r *http.Request) { r.URL.RawQuery += "x" },
			"foreign origin": func(r *http.Request) { r.Header.Set("Origin", "http://example.test") },
			"foreign host":   func(r *http.Request) { r.Host = "example.test:" + page.Port() },
		} {
			page.Path = path
			request, _ := http.NewRequest(http.MethodGet, page.String(), nil)
			change(request)
			if resp, err := http.DefaultClient.Do(request); err != nil || resp.Body.Close() != nil || (resp.StatusCode != http.StatusUnauthorized && resp.StatusCode != http.StatusForbidden) {
				t.Errorf("%s with %s: %v, %v", path, name, resp, err)
			}
		}
	}
}

func TestNonsenseALongMessageAndAFloodAreRefusedInWords(t *testing.T) {
	_, _, address := serve(t)
	c := dial(t, address)
	const hi = `{"type":"message","content":"hi"}`
	for _, exchange := range [][2]string{{"nonsense", "expected"}, {`{"type":"x"}`, "expected"}, {strings.Repeat("x", 1<<20), "64 KB"}, {hi, "You said hi"}} {
		c.say(exchange[0])
		c.expect(exchange[1])
	}
	for range 10 * burst {
		c.say(hi)
	}
	c.skipTo("too many messages")
}

func TestAStalledTabDelaysNoOtherAndANewOneCatchesUp(t *testing.T) {
	s, p, address := serve(t)
	dial(t, address) // never read again
	live := dial(t, address)
	for turn := range int64(2000) {
		p.bus.Publish(turn+1, event.Heard{Text: fmt.Sprint("turn ", turn, strings.Repeat(" ", 10000))})
		p.bus.Publish(turn+1, event.Done{})
		live.skipTo(`"done"`)
	}
	s.mirror.mu.Lock()
	if len(s.mirror.tabs) != 1 {
		t.Error("the stalled tab was not dropped")
	}
	s.mirror.mu.Unlock()
	dial(t, address+"&catch_up").expect(fmt.Sprint("turn ", 2000-keptTurns))

	p.bus.Publish(0, event.Erased{})
	p.bus.Publish(0, event.Idle{})
	live.skipTo(`"idle"`)
	dial(t, address+"&catch_up").expect(`"idle"`)
}
