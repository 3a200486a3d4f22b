package webui

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"

	"jarvis/internal/base/event"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/markdown"
)

const (
	maxMessage = 64 << 10
	// A tab may send a burst of messages, and then so many a second.
	burst, perSecond = 50, 10
	levelEvery       = 50 * time.Millisecond
)

// message is what the page sends.
type message struct {
	Type     string `json:"type"`
	Content  string `json:"content"`
	ID       int64  `json:"id"`
	Approved bool   `json:"approved"`
	// A "view" says whether the tab is in front of the user, wants the levels, and needs the microphone open for them.
	Visible bool `json:"visible"`
	Levels  bool `json:"levels"`
	Meter   bool `json:"meter"`

	refusal error
}

// socket is one tab's connection. Only the goroutine in serve touches it.
type socket struct {
	*Server
	conn    *websocket.Conn
	tab     *tab
	levels  <-chan time.Time
	release func() // of the microphone; nil unless it is held
}

// serveSocket sends every event to a tab, and takes its messages. A tab that stalls is dropped.
func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return // Upgrade has answered
	}
	defer conn.Close()
	joined := time.Now()
	t, missed := s.mirror.join(r.URL.Query().Has("catch_up"))
	defer s.mirror.leave(t)
	k := &socket{Server: s, conn: conn, tab: t}
	defer k.hold(false) //nolint:errcheck // letting go cannot fail
	alive := k.tell(event.Startup{Speak: s.options.Host.Greeting(), Since: firstTurn(missed, joined)})
	for _, e := range missed {
		alive = alive && k.send(e)
	}
	messages, gone := make(chan message), make(chan struct{})
	defer close(gone)
	go read(conn, messages, gone)
	for alive {
		select {
		case e, open := <-t.events:
			alive = open && k.send(e)
		case m, open := <-messages:
			alive = open && k.obey(m)
		case <-k.levels:
			microphone, speaker := s.options.Host.Levels()
			alive = k.tell(event.Levels{Microphone: microphone, Speaker: speaker})
		case <-r.Context().Done():
			return
		}
	}
}

// firstTurn is when the first of some events' turns began, or else now.
func firstTurn(events []event.Event, now time.Time) time.Time {
	for _, e := range events {
		if e.Turn != 0 {
			return e.Time
		}
	}
	return now
}

func (k *socket) send(e event.Event) bool {
	if response, is := e.Body.(event.Response); is && response.Markdown {
		response.Formatted = markdown.Parse(response.Text)
		e.Body = response
	}
	return k.conn.SetWriteDeadline(time.Now().Add(10*time.Second)) == nil && k.conn.WriteJSON(e) == nil
}

func (k *socket) tell(body event.Body) bool { return k.send(event.Event{Time: time.Now(), Body: body}) }

// obey takes a message, and tells the tab if that fails. It reports whether the tab is still there.
func (k *socket) obey(m message) bool {
	if err := k.take(m); err != nil {
		return k.tell(event.Error{Message: lang.Briefly(err)})
	}
	return true
}

func (k *socket) take(m message) error {
	switch host := k.options.Host; m.Type {
	case "message":
		return host.Send(m.Content)
	case "answer":
		host.Answer(m.ID, m.Approved)
	case "withdraw":
		if k.options.Waiting != nil {
			k.options.Waiting.Withdraw(m.ID)
		}
	case "press":
		return host.Press(m.Content)
	case "view":
		k.levels = nil
		if m.Levels {
			k.levels = time.Tick(levelEvery)
		}
		k.mirror.setVisible(k.tab, m.Visible)
		return k.hold(m.Meter)
	default:
		return m.refusal
	}
	return nil
}

func (k *socket) hold(wanted bool) error {
	if k.release != nil && !wanted {
		k.release()
		k.release = nil
	} else if k.release == nil && wanted {
		release, err := k.options.Host.HoldMicrophone()
		if err != nil {
			return err
		}
		k.release = release
	}
	return nil
}

// read passes on each message, or why it is refused. A flood is refused once, and ignored for as long as it lasts.
func read(conn *websocket.Conn, messages chan<- message, gone <-chan struct{}) {
	defer close(messages)
	pace, flooding := rate.NewLimiter(perSecond, burst), false
	for {
		_, reader, err := conn.NextReader()
		if err != nil {
			return
		}
		data, _ := io.ReadAll(io.LimitReader(reader, maxMessage+1)) // the next read reports a broken connection
		var m message
		allowed := pace.Allow()
		switch {
		case !allowed && flooding:
			continue
		case !allowed:
			m.refusal = fmt.Errorf("too many messages: the limit is %d a second, and the rest are ignored", perSecond)
		case len(data) > maxMessage:
			m.refusal = fmt.Errorf("that message is too long: the limit is %d KB", maxMessage>>10)
		default:
			if json.Unmarshal(data, &m) != nil {
				m = message{}
			}
			m.refusal = fmt.Errorf(`expected {"type":"message","content":"…"}, and got %.60q`, data)
		}
		flooding = !allowed
		select {
		case messages <- m:
		case <-gone:
			return
		}
	}
}
