// Package scripted is an OpenAI-compatible server for tests, whose model says what it is told to. It is for faults, and
// for services that are out of reach.
package scripted

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
)

// Reply answers one request, whose body it is given.
type Reply func(w http.ResponseWriter, r *http.Request, body string)

// Server gives its replies in turn, and the last for good.
type Server struct {
	URL string

	mu     sync.Mutex
	bodies []string
}

// New starts a server on loopback.
func New(t testing.TB, replies ...Reply) *Server {
	s := &Server{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		s.mu.Lock()
		reply := replies[min(len(s.bodies), len(replies)-1)]
		s.bodies = append(s.bodies, string(body))
		s.mu.Unlock()
		reply(w, r, string(body))
		if w.Header().Get("Content-Type") == "text/event-stream" && w.Header().Get(unended) == "" {
			fmt.Fprint(w, "data: [DONE]\n\n")
		}
	}))
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// Requests returns the bodies that have come so far.
func (s *Server) Requests() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.bodies)
}

// Send streams one delta, given as JSON.
func Send(w http.ResponseWriter, delta string) {
	w.Header().Set("Content-Type", "text/event-stream")
	fmt.Fprintf(w, "data: {\"choices\":[{\"delta\":%s}]}\n\n", delta)
	w.(http.Flusher).Flush()
}

// Content is the delta of a piece of text.
func Content(text string) string {
	quoted, _ := json.Marshal(text)
	return `{"content":` + string(quoted) + `}`
}

// Text streams a text, a word at a time.
func Text(text string) Reply {
	return func(w http.ResponseWriter, _ *http.Request, _ string) {
		for word := range strings.SplitAfterSeq(text, " ") {
			Send(w, Content(word))
		}
	}
}

const unended = "X-Unended"

// BreaksOff streams a text, and leaves out the mark of a whole stream.
func BreaksOff(text string) Reply {
	return func(w http.ResponseWriter, r *http.Request, body string) {
		w.Header().Set(unended, "1")
		Text(text)(w, r, body)
	}
}

// Ends streams a text, and gives the reason why it has ended.
func Ends(text, reason string) Reply {
	return func(w http.ResponseWriter, r *http.Request, body string) {
		Text(text)(w, r, body)
		fmt.Fprintf(w, "data: {\"choices\":[{\"delta\":{},\"finish_reason\":%q}]}\n\n", reason)
	}
}

// Says is a step that only speaks.
func Says(speech string) Reply {
	quoted, _ := json.Marshal(speech)
	return Text(`{"actions":[],"speak":` + string(quoted) + `,"done":true}`)
}

// Calls is a step of tools, each followed by its parameters, after which the model wants the results.
func Calls(toolsAndParams ...string) Reply {
	var actions []string
	for pair := range slices.Chunk(toolsAndParams, 2) {
		actions = append(actions, fmt.Sprintf(`{"tool":%q,"params":%s}`, pair[0], pair[1]))
	}
	return Text(`{"actions":[` + strings.Join(actions, ",") + `],"speak":"","done":false}`)
}

// Fails answers with an error.
func Fails(status int, body string) Reply {
	return func(w http.ResponseWriter, _ *http.Request, _ string) {
		w.Header().Set("Retry-After-Ms", "1")
		http.Error(w, body, status)
	}
}
