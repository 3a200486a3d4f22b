package e2e

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"jarvis/internal/base/event"
)

// start starts the tray program and follows its events over the page's WebSocket.
func (j *jarvis) start() *jarvis {
	j.t.Helper()
	cmd := j.command()
	cmd.Stderr = &j.stderr
	j.process = background(j.t, cmd)
	j.pid = cmd.Process.Pid
	return j.follow()
}

func (j *jarvis) follow() *jarvis {
	j.t.Helper()
	var address string
	eventually(j.t, "Jarvis to start", func() bool {
		address = j.run("open", "--print").out
		return address != ""
	})
	conn := openSocket(j.t, address)
	j.t.Cleanup(func() {
		conn.Close()
		j.reportFailure()
	})
	go func() {
		for e := (event.Event{}); conn.ReadJSON(&e) == nil; {
			j.mu.Lock()
			j.events = append(j.events, e)
			j.mu.Unlock()
		}
	}()
	next[event.Startup](j)
	return j
}

func (j *jarvis) reportFailure() {
	if !j.t.Failed() || j.reported {
		return
	}
	j.reported = true
	all := j.all()
	events, _ := json.Marshal(all[max(0, len(all)-15):])
	j.t.Logf("stderr: %s\nevents: %s", j.stderr.LastLines(30), events)
}

// openSocket connects as the page at an address would.
func openSocket(t testing.TB, page string) *websocket.Conn {
	conn, resp, err := websocket.DefaultDialer.Dial(strings.NewReplacer("http:", "ws:", "/?", "/ws?").Replace(page), nil)
	if err != nil {
		t.Fatal(err)
	}
	resp.Body.Close()
	return conn
}

func (j *jarvis) all() []event.Event {
	j.mu.Lock()
	defer j.mu.Unlock()
	return slices.Clone(j.events)
}

// passOverEvents makes next wait for those that are still to come.
func (j *jarvis) passOverEvents() { j.read = len(j.all()) }

// next waits for the next event with a body of type T, passing over others.
func next[T event.Body](j *jarvis) (body T) {
	j.t.Helper()
	eventually(j.t, fmt.Sprintf("a %T", body), func() (found bool) {
		for events := j.all(); !found && j.read < len(events); j.read++ {
			body, found = events[j.read].Body.(T)
		}
		return found
	})
	return body
}

// count is the number of events so far with a body of type T.
func count[T event.Body](j *jarvis) int { return len(bodies[T](j.all())) }

func bodies[T event.Body](events []event.Event) []T {
	var found []T
	for _, e := range events {
		if body, ok := e.Body.(T); ok {
			found = append(found, body)
		}
	}
	return found
}

func (j *jarvis) expectTool(tool string) {
	j.t.Helper()
	result := next[event.ToolResult](j)
	if result.Tool != tool || result.Status != event.OK {
		j.t.Fatalf("got %+v, want %s", result, tool)
	}
}

// turn runs a request and returns its events. With no terminal, every question is answered no unless --yes is given.
func (j *jarvis) turn(args ...string) []event.Event {
	return jsonLines[event.Event](j.t, j.run(append([]string{"ask", "--json", "--quiet"}, args...)...).out)
}

// statuses lists how each action of a request ended.
func (j *jarvis) statuses(args ...string) string {
	var all []string
	for _, result := range bodies[event.ToolResult](j.turn(args...)) {
		all = append(all, result.Tool+" "+string(result.Status))
	}
	return strings.Join(all, ", ")
}

func (j *jarvis) response(args ...string) event.Response {
	j.t.Helper()
	events := j.turn(args...)
	responses := bodies[event.Response](events)
	if len(responses) == 0 {
		j.t.Fatalf("no response: %+v", events)
	}
	return responses[0]
}

func jsonLines[T any](t testing.TB, text string) (all []T) {
	for line := range strings.Lines(text) {
		var value T
		if err := json.Unmarshal([]byte(line), &value); err != nil {
			t.Fatalf("%q: %v", line, err)
		}
		all = append(all, value)
	}
	return all
}
