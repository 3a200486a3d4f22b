package webui

import (
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/gorilla/websocket"

	"jarvis/internal/event"
)

const maxMessage = 64 << 10

// message is what the page sends.
type message struct {
	Type     string `json:"type"`
	Content  string `json:"content"`
	ID       int64  `json:"id"`
	Approved bool   `json:"approved"`
}

// socket sends every event to a tab, and takes its messages. A tab that stalls is dropped.
func (s *Server) socket(w http.ResponseWriter, r *http.Request) {
	conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return // Upgrade has answered
	}
	defer conn.Close()
	conn.SetReadLimit(maxMessage)
	events, unsubscribe := s.options.Bus.Subscribe()
	defer unsubscribe()
	complaints := make(chan error, 8)
	go s.read(conn, complaints)

	send := func(e event.Event) bool {
		return conn.SetWriteDeadline(time.Now().Add(10*time.Second)) == nil && conn.WriteJSON(e) == nil
	}
	next := event.Event{Time: time.Now(), Body: event.Startup{Speak: s.options.Greeting()}}
	if question := s.question.Load(); question != nil && send(next) {
		next = *question
	}
	for open := true; open && send(next); {
		select {
		case next, open = <-events:
		case err, open = <-complaints:
			next = event.Event{Time: time.Now(), Body: event.Error{Message: fmt.Sprint(err)}}
		case <-r.Context().Done():
			return
		}
	}
}

func (s *Server) read(conn *websocket.Conn, complaints chan<- error) {
	defer close(complaints)
	for {
		_, data, err := conn.ReadMessage()
		if err != nil {
			return
		}
		var m message
		switch malformed := json.Unmarshal(data, &m); {
		case malformed == nil && m.Type == "message":
			err = s.options.Send(m.Content)
		case malformed == nil && m.Type == "answer":
			s.options.Answer(m.ID, m.Approved)
		default:
			err = fmt.Errorf(`expected {"type":"message","content":"…"}, and got %.60q`, data)
		}
		if err != nil {
			select {
			case complaints <- err:
			default: // it is not reading its earlier ones either
			}
		}
	}
}
