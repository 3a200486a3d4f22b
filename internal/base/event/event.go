// Package event is the one stream of typed events that the tray, the page, the history and the command line all read.
package event

import (
	"encoding/json"
	"fmt"
	"reflect"
	"time"
)

// Event is something that happened. As JSON it is one flat object: type, turn and time, then the body's own fields.
type Event struct {
	Turn int64 // 0 when it belongs to no turn
	Time time.Time
	Body Body
}

// Body is one of the types in bodies.go.
type Body interface{ isBody() }

type header struct {
	Type string    `json:"type"`
	Turn int64     `json:"turn,omitempty"`
	Time time.Time `json:"time"`
}

// Type is the event's name on the wire.
func (e Event) Type() string {
	for name, t := range types {
		if t == reflect.TypeOf(e.Body) {
			return name
		}
	}
	return ""
}

// MarshalJSON implements json.Marshaler.
func (e Event) MarshalJSON() ([]byte, error) {
	head, err := json.Marshal(header{Type: e.Type(), Turn: e.Turn, Time: e.Time})
	if err != nil {
		return nil, err
	}
	body, err := json.Marshal(e.Body)
	if err != nil || len(body) == len("{}") {
		return head, err
	}
	head[len(head)-1] = ','
	return append(head, body[1:]...), nil
}

// UnmarshalJSON implements json.Unmarshaler.
func (e *Event) UnmarshalJSON(data []byte) error {
	var head header
	if err := json.Unmarshal(data, &head); err != nil {
		return err
	}
	t, known := types[head.Type]
	if !known {
		return fmt.Errorf("unknown event %q; the running Jarvis may be of another version", head.Type)
	}
	body := reflect.New(t)
	if err := json.Unmarshal(data, body.Interface()); err != nil {
		return err
	}
	*e = Event{Turn: head.Turn, Time: head.Time, Body: body.Elem().Interface().(Body)}
	return nil
}
