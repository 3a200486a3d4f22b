package llm

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// The server answers as OpenAI does for its reasoning models.
func TestAReasoningModelGetsOnlyTheFieldsThatItTakes(t *testing.T) {
	t.Parallel()
	requests := 0
	endpoint := serving(t, func(w http.ResponseWriter, r *http.Request) {
		requests++
		body, _ := io.ReadAll(r.Body)
		switch {
		case strings.Contains(string(body), `"max_tokens"`):
			http.Error(w, `{"error":{"message":"Unsupported parameter: 'max_tokens' is not supported with this model."}}`, http.StatusBadRequest)
		case strings.Contains(string(body), `"temperature"`):
			http.Error(w, `{"error":{"message":"Unsupported value: 'temperature' does not support 0.6 with this model."}}`, http.StatusBadRequest)
		case strings.Contains(string(body), `"max_completion_tokens":16100`):
			stream(w, `{"content":"Hello."}`)
		}
	})
	for _, want := range []int{3, 4} {
		reply, err := endpoint.Chat(t.Context(), Request{MaxTokens: 100, Temperature: 0.6})
		if reply.Text != "Hello." || err != nil || requests != want {
			t.Errorf("got %+v (%v) after %d requests", reply, err, requests)
		}
	}
}

func TestAServerThatIgnoresTheLimitIsCutOff(t *testing.T) {
	t.Parallel()
	endpoint := serving(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		for n := 0; r.Context().Err() == nil; n++ {
			fmt.Fprintf(w, "data: {\"choices\":[{\"delta\":{\"content\":\"%d \"}}]}\n\n", n)
		}
	})
	if reply, err := endpoint.Chat(t.Context(), Request{MaxTokens: 100}); reply.Ending != CutShort || len(reply.Text) > 1300 || err != nil {
		t.Errorf("got %d bytes with the ending %v (%v)", len(reply.Text), reply.Ending, err)
	}
}

// dripping is a server that sends a first piece, and then another every second.
type dripping struct{ first, next string }

func (d dripping) RoundTrip(r *http.Request) (*http.Response, error) {
	body, w := io.Pipe()
	context.AfterFunc(r.Context(), func() { w.CloseWithError(r.Context().Err()) })
	go func() {
		for n, piece := 0, d.first; r.Context().Err() == nil; n, piece = n+1, d.next {
			fmt.Fprintf(w, "data: {\"choices\":[{\"delta\":{\"content\":%q}}]}\n\n", strings.ReplaceAll(piece, "N", fmt.Sprint(n)))
			select {
			case <-r.Context().Done():
			case <-time.After(time.Second):
			}
		}
	}()
	return &http.Response{StatusCode: http.StatusOK, Header: http.Header{"Content-Type": {"text/event-stream"}}, Body: body}, nil
}

// The clock here is the test's own, and moves only while everything waits.
func TestAStreamThatGetsNowhereIsGivenUp(t *testing.T) {
	for server, want := range map[dripping]struct {
		err         error
		told, ended time.Duration
	}{
		{}:                     {err: ErrSilent, told: 20 * time.Second, ended: time.Minute},
		{first: "The dose is"}: {err: ErrSilent, ended: 25 * time.Second},
		{next: "N "}:           {err: ErrEndless, ended: longestReply},
	} {
		synctest.Test(t, func(t *testing.T) {
			began, told := time.Now(), time.Duration(0)
			endpoint := Endpoint{URL: "https://model.invalid", transport: server}
			reply, err := endpoint.Chat(t.Context(), Request{MaxTokens: 4096, Slow: func() { told = time.Since(began) }})
			if !errors.Is(err, want.err) || reply.Ending != BrokenOff || told != want.told || time.Since(began) != want.ended {
				t.Errorf("%+v: got %v after %v, and was told after %v", server, err, time.Since(began), told)
			}
		})
	}
}
