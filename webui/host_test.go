package webui

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"jarvis/internal/base/event"
	"jarvis/internal/base/store"
)

// parrot is a host that answers each message with itself, and tells of its other calls.
type parrot struct {
	bus   event.Bus
	calls chan string
}

func (p *parrot) note(format string, args ...any) error {
	p.calls <- fmt.Sprintf(format, args...)
	return nil
}

func (*parrot) Greeting() string                               { return "Hello" }
func (*parrot) Levels() (microphone, speaker float32)          { return 0.5, 0.25 }
func (*parrot) Setup() Setup                                   { return Setup{FirstRun: true} }
func (*parrot) ServerModels(context.Context) ([]string, error) { return nil, errors.New("no server") }
func (p *parrot) Answer(id int64, yes bool)                    { p.note("answer %d %v", id, yes) }
func (p *parrot) Press(button string) error                    { return p.note("press %s", button) }
func (p *parrot) Change(key, value string) error               { return p.note("%s=%s", key, value) }
func (p *parrot) Preview() error                               { return p.note("preview") }
func (p *parrot) RemoveModel(name string) error                { return p.note("remove %s", name) }
func (p *parrot) FinishSetup() error                           { return p.note("finish") }

func (p *parrot) RemoveTimer(_ context.Context, id int64) error { return p.note("cancel %d", id) }

func (p *parrot) HoldMicrophone() (release func(), err error) {
	return func() { p.note("release") }, p.note("hold")
}

func (p *parrot) Send(text string) error {
	p.bus.Publish(1, event.Response{Speak: "You said " + text})
	return nil
}

// site is a server on loopback, with a parrot for its host.
type site struct {
	*Server
	*parrot
	t *testing.T
}

func serve(t *testing.T, options Options) site {
	p := &parrot{calls: make(chan string, 16)}
	options.Bus, options.Host = &p.bus, p
	if options.TokenFile == "" {
		options.TokenFile = filepath.Join(t.TempDir(), "token")
	}
	s, err := Start(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return site{Server: s, parrot: p, t: t}
}

func newStore(t *testing.T) *store.Store {
	data, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "jarvis.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { data.Close() })
	return data
}

// request is one that the page would make, with the token in a header.
func (s site) request(method, path, value string) *http.Request {
	var form io.Reader
	if value != "" {
		form = strings.NewReader(url.Values{"value": {value}}.Encode())
	}
	r, _ := http.NewRequestWithContext(s.t.Context(), method, "http://127.0.0.1:"+s.port+path, form)
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	r.Header.Set("Authorization", "Bearer "+s.token)
	return r
}

type reply struct {
	status int
	header http.Header
	body   string
}

func (s site) do(r *http.Request) reply {
	s.t.Helper()
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return reply{status: response.StatusCode, header: response.Header, body: strings.TrimSpace(string(body))}
}

func (s site) call(method, path string) reply {
	s.t.Helper()
	return s.do(s.request(method, path, ""))
}

func (s site) expectCall(want string) {
	s.t.Helper()
	if got := <-s.calls; got != want {
		s.t.Errorf("the host got %q, want %q", got, want)
	}
}
