// Package control is the channel by which commands reach the running copy of Jarvis. Only its own user can open it.
package control

import (
	"encoding/json"
	"errors"
	"io"
	"net"
	"time"

	"jarvis/brain"
	"jarvis/internal/base/event"
	"jarvis/internal/base/home"
)

// Verb is what a command asks for.
type Verb string

// The verbs.
const (
	Submit Verb = "submit" // run a turn and stream its events
	Answer Verb = "answer" // on the connection of that turn
	Talk   Verb = "talk"
	Stop   Verb = "stop"
	Quit   Verb = "quit"
	Show   Verb = "show"   // a second start
	Reload Verb = "reload" // the settings have changed
	Page   Verb = "page"
	Status Verb = "status"
	Erased Verb = "erased" // the history is to be

	Dictate        Verb = "dictate"
	Dictated       Verb = "dictated"        // asks for the last dictation
	RetryDictation Verb = "retry-dictation" // and for the parts that are missing from it
)

// Command is one line from the client.
type Command struct {
	Verb     Verb          `json:"verb"`
	Request  brain.Request `json:"request,omitzero"`
	Approval int64         `json:"approval,omitempty"`
	Yes      bool          `json:"yes,omitempty"`
}

// Reply is one line from the server. The first one on each connection is a greeting.
type Reply struct {
	Resident bool         `json:"resident,omitempty"` // the tray program, not another command that hosts the core
	Error    string       `json:"error,omitempty"`
	Text     string       `json:"text,omitempty"`
	Event    *event.Event `json:"event,omitempty"`
}

// ErrNotRunning means that no copy of Jarvis serves this home.
var ErrNotRunning = errors.New("no copy of Jarvis is running")

// Client is a connection for one command.
type Client struct {
	Resident bool

	conn    net.Conn
	replies *json.Decoder
}

// Dial connects to the copy that serves a home.
func Dial(h home.Home) (*Client, error) {
	conn, err := dial(h)
	if err != nil {
		return nil, ErrNotRunning
	}
	c := &Client{conn: conn, replies: json.NewDecoder(conn)}
	hung := time.AfterFunc(patience, func() { conn.Close() })
	defer hung.Stop()
	greeting, err := c.Next()
	if err != nil { // it was just going
		conn.Close()
		return nil, ErrNotRunning
	}
	c.Resident = greeting.Resident
	return c, nil
}

// Send sends a command.
func (c *Client) Send(command Command) error { return json.NewEncoder(c.conn).Encode(command) }

// Next waits for a reply.
func (c *Client) Next() (Reply, error) {
	var reply Reply
	err := c.replies.Decode(&reply)
	switch {
	case errors.Is(err, io.EOF):
		return reply, errors.New("the running Jarvis ended before it had answered")
	case err == nil && reply.Error != "":
		return reply, errors.New(reply.Error)
	}
	return reply, err
}

// Do sends a verb and returns its one reply.
func (c *Client) Do(verb Verb) (string, error) {
	if err := c.Send(Command{Verb: verb}); err != nil {
		return "", err
	}
	reply, err := c.Next()
	return reply.Text, err
}

// Close ends the connection, and with it any turn that it started.
func (c *Client) Close() error { return c.conn.Close() }
