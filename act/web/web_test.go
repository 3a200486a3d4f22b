package web

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"jarvis/internal/base/config"
	"jarvis/internal/testbed/tooltest"
)

// page is an answer of the test's server. In it, SELF stands for that server and QUERY for what was looked up.
type page struct {
	status     int // 200 if it is not given
	kind, body string
	redirect   string
}

// site is a loopback server, and a user whose settings name it for every service.
type site struct {
	*tooltest.User
	URL      string
	settings config.Web
	opened   []string
}

// serve answers with the page for a request's method and path.
func serve(t *testing.T, pages map[string]page) *site {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		p, found := pages[r.Method+" "+r.URL.Path]
		expand := strings.NewReplacer("SELF", "http://"+r.Host, "QUERY", r.FormValue("q")+r.FormValue("name")).Replace
		switch {
		case !found:
			http.NotFound(w, r)
		case p.redirect != "":
			http.Redirect(w, r, expand(p.redirect), http.StatusFound)
		default:
			w.Header().Set("Content-Type", p.kind)
			w.WriteHeader(cmp.Or(p.status, http.StatusOK))
			io.WriteString(w, expand(p.body))
		}
	}))
	t.Cleanup(server.Close)

	s := &site{URL: server.URL}
	s.settings = config.Web{AllowHosts: []string{server.Listener.Addr().String()}, SearchURL: s.URL, WeatherURL: s.URL}
	web := &Web{
		Settings: func() config.Web { return s.settings },
		Open: func(_ context.Context, target string) error {
			s.opened = append(s.opened, target)
			return nil
		},
	}
	s.User = tooltest.New(t, web.Tools()...)
	return s
}

func TestOnlyWebAddressesGoToTheBrowser(t *testing.T) {
	t.Parallel()
	s := serve(t, nil)
	s.Call("open_url", "url", "a.test:8080/tea").Succeeds().Says("Opening a.test.", "a.test khol rahi hoon.")
	s.Call("open_url", "url", "steam://run/1").IsRefused("only http and https addresses are opened, not steam:")
	s.Call("open_url", "url", "https://bank.test@evil.test").IsRefused("a name or a password")
	s.Call("open_url", "url", "http://").Fails(`"http://" is not a web address`)

	s.Caller.Tainted = true
	s.Call("open_url", "url", "a.test/?secret").IsDeclined().
		Asks("Open a.test in the browser?", "a.test browser mein khol doon?").Shows("https://a.test/?secret")
	if want := []string{"https://a.test:8080/tea"}; !slices.Equal(s.opened, want) {
		t.Errorf("opened %q, want %q", s.opened, want)
	}
}
