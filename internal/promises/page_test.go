package promises

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jarvis/internal/base/event"
	"jarvis/internal/base/store"
	"jarvis/webui"
)

// willingHost does whatever the page's routes ask.
type willingHost struct{ webui.Conversation }

func (willingHost) Greeting() string                               { return "Hello." }
func (willingHost) Setup() webui.Setup                             { return webui.Setup{} }
func (willingHost) Change(string, string) error                    { return nil }
func (willingHost) Preview() error                                 { return nil }
func (willingHost) RemoveModel(string) error                       { return nil }
func (willingHost) ServerModels(context.Context) ([]string, error) { return nil, nil }
func (willingHost) FinishSetup() error                             { return nil }
func (willingHost) RemoveTimer(context.Context, int64) error       { return nil }

const screenshot = "screenshot-1.png"

func servePage(t *testing.T) *url.URL {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, screenshot), nil, 0o600))
	data, err := store.Open(t.Context(), filepath.Join(dir, "jarvis.db"))
	must(t, err)
	t.Cleanup(func() { data.Close() })
	server, err := webui.Start(webui.Options{
		TokenFile: filepath.Join(dir, "token"), Screenshots: dir, Bus: &event.Bus{}, Store: data, Host: willingHost{},
	})
	must(t, err)
	t.Cleanup(server.Close)
	address, err := url.Parse(server.Address())
	must(t, err)
	return address
}

func TestEveryRouteStillAnswers(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		address := servePage(t)
		wildcards := strings.NewReplacer("{id}", "1", "{key}", "speak.muted", "{name}", screenshot)
		for _, route := range recorded[[]string](t, r, "routes.json") {
			method, path, _ := strings.Cut(wildcards.Replace(route), " ")
			address.Path = path
			request, err := http.NewRequestWithContext(t.Context(), method, address.String(), nil)
			must(t, err)
			want := http.StatusOK
			if path == "/ws" {
				want = http.StatusSwitchingProtocols
				request.Header = http.Header{
					"Connection": {"Upgrade"}, "Upgrade": {"websocket"},
					"Sec-Websocket-Version": {"13"}, "Sec-Websocket-Key": {"AAAAAAAAAAAAAAAAAAAAAA=="},
				}
			}
			response, err := http.DefaultClient.Do(request)
			must(t, err)
			response.Body.Close()
			if response.StatusCode != want {
				t.Errorf("%s answers %s", route, response.Status)
			}
		}
	})
}

// object is JSON, read one level deep.
type object map[string]json.RawMessage

func TestEveryEventKeepsItsNameAndFields(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		for _, then := range recorded[[]json.RawMessage](t, r, "events.json") {
			var e event.Event
			if err := json.Unmarshal(then, &e); err != nil {
				t.Error(err)
				continue
			}
			now, err := json.Marshal(e)
			must(t, err)
			if !holds(t, now, then) {
				t.Errorf("%s\nis now sent as %s", then, now)
			}
		}
	})
}

// holds reports whether a JSON value has all that another has. Its objects may have more.
func holds(t *testing.T, whole, part json.RawMessage) bool {
	if len(whole) == 0 || whole[0] != part[0] {
		return false
	}
	switch part[0] {
	case '{':
		fields := decode[object](t, string(whole))
		for name, value := range decode[object](t, string(part)) {
			if !holds(t, fields[name], value) {
				return false
			}
		}
		return true
	case '[':
		equal := func(a, b json.RawMessage) bool { return holds(t, a, b) }
		return slices.EqualFunc(decode[[]json.RawMessage](t, string(whole)), decode[[]json.RawMessage](t, string(part)), equal)
	}
	return string(whole) == string(part)
}
