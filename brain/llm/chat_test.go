package llm

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"jarvis/internal/base/config"
	"jarvis/internal/base/lang"
)

func serving(t *testing.T, handle http.HandlerFunc) Endpoint {
	server := httptest.NewServer(handle)
	t.Cleanup(server.Close)
	return Endpoint{URL: server.URL, Key: "sesame"}
}

func stream(w http.ResponseWriter, deltas ...string) {
	w.Header().Set("Content-Type", "text/event-stream")
	for _, delta := range deltas {
		fmt.Fprintf(w, "data: {\"choices\":[{\"delta\":%s}]}\n\n", delta)
	}
	io.WriteString(w, "data: [DONE]\n\n")
}

func TestAStreamIsPutTogetherWithCallsThatHaveNoIndex(t *testing.T) {
	t.Parallel()
	endpoint := serving(t, func(w http.ResponseWriter, _ *http.Request) {
		stream(w, `{"content":"On "}`, `{"content":"it."}`,
			`{"tool_calls":[{"id":"a","function":{"name":"click","arguments":"{\"x\":"}}]}`,
			`{"tool_calls":[{"function":{"arguments":"1}"}}]}`,
			`{"tool_calls":[{"id":"b","function":{"name":"scroll","arguments":"{}"}}]}`)
	})
	reply, err := endpoint.Chat(t.Context(), Request{})
	want := []ToolCall{{ID: "a", Name: "click", Arguments: `{"x":1}`}, {ID: "b", Name: "scroll", Arguments: "{}"}}
	if reply.Text != "On it." || !slices.Equal(reply.Calls, want) || err != nil {
		t.Errorf("got %+v, %v", reply, err)
	}
}

func TestAModelThatRepeatsItselfIsStopped(t *testing.T) {
	t.Parallel()
	endpoint := serving(t, func(w http.ResponseWriter, _ *http.Request) {
		stream(w, slices.Repeat([]string{`{"content":"and"}`, `{"content":" so"}`}, loopLength)...)
	})
	if _, err := endpoint.Chat(t.Context(), Request{}); !errors.Is(err, ErrRepeating) {
		t.Errorf("got %v", err)
	}
}

// expectWorded checks an error's English, and that it has other words in Hinglish.
func expectWorded(t *testing.T, err error, english string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), english) {
		t.Fatalf("got %v, want %q", err, english)
	}
	if lang.Explain(err).In(lang.Named("hinglish")) == err.Error() {
		t.Errorf("%q has no Hinglish", err)
	}
}

func TestARefusalIsExplainedWithoutTheKey(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		status        int
		message, want string
	}{
		{status: 400, message: "over the context length", want: ErrTooLong.Error()},
		{status: 400, message: "it does not support tools", want: ErrNoTools.Error()},
		{status: 401, want: "turned the key down (401)"},
		{status: 429, want: "its limit has been reached"},
		{status: 404, message: "sesame has no such model", want: "answered 404: … has no such model"},
	} {
		endpoint := serving(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("X-Should-Retry", "false")
			w.WriteHeader(c.status)
			fmt.Fprintf(w, `{"error":{"message":%q}}`, c.message)
		})
		_, err := endpoint.Chat(t.Context(), Request{})
		expectWorded(t, err, c.want)
	}
}

func TestAKeyLeavesTheMachineOnlyOverHTTPS(t *testing.T) {
	t.Parallel()
	_, err := Endpoint{URL: "http://models.example/v1", Key: "sesame"}.options()
	expectWorded(t, err, "only over HTTPS")
}

func TestOnlyAServerOffThisMachineIsRemote(t *testing.T) {
	t.Parallel()
	for s, want := range map[config.Model]string{
		{}:                 "",
		{Preset: "ollama"}: "",
		{Preset: "gemini"}: "generativelanguage.googleapis.com",
		{Preset: "ollama", URL: "https://models.example/v1"}: "models.example",
	} {
		if got := RemoteHost(s); got != want || s.IsOutside() != (ServerURL(s) != "") {
			t.Errorf("%+v: got %q, at %q", s, got, ServerURL(s))
		}
	}
}
