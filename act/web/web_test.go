package web

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"

	"jarvis/act"
	"jarvis/internal/base/config"
	"jarvis/internal/base/event"
)

// These addresses are only classified. Nothing here dials any but a loopback server of its own.
func TestWhichAddressesArePublic(t *testing.T) {
	for want, addresses := range map[bool]string{
		true: "1.1.1.1 172.32.0.1 100.128.0.1 2606:4700::1 ::ffff:8.8.8.8 64:ff9b::808:808",
		false: `127.0.0.1 127.9.9.9 0.0.0.0 0.1.2.3 10.0.0.1 172.16.0.1 192.168.1.1 169.254.169.254 100.64.0.1 198.18.0.1 224.0.0.1 255.255.255.255
			:: ::1 ::7f00:1 fe80::1%eth0 fc00::1 fec0::1 ff02::1 ::ffff:127.0.0.1 64:ff9b::a00:1 2002:7f00:1:: 2001::1`,
	} {
		for text := range strings.FieldsSeq(addresses) {
			if isPublic(netip.MustParseAddr(text)) != want {
				t.Errorf("%s: public should be %v", text, want)
			}
		}
	}
}

func TestAddresses(t *testing.T) {
	for text, want := range map[string]string{
		"example.test": "https://example.test", "localhost:80/a": "https://localhost:80/a", " HTTP://a.test/?q=b c ": "http://a.test/?q=b%20c", "a.test/x:y": "https://a.test/x:y",
		"file:///etc/passwd": "", "javascript:alert(1)": "", "steam://run/1": "", "--new-window": "", "http://": "", "https://bank.test@evil.test": "", `C:\x.exe`: "",
	} {
		if got, err := parseAddress(text); (err == nil) != (want != "") || (err == nil && got.String() != want) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

type site struct {
	*httptest.Server
	settings config.Web
	gate     *act.Gate
	caller   act.Caller
}

// serve answers each path with a status, a content type and a body, parted by "|".
func serve(t *testing.T, pages map[string]string) *site {
	s := &site{}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		page, ok := pages[r.Method+" "+r.URL.Path]
		if !ok {
			http.NotFound(w, r)
			return
		}
		var code int
		parts := strings.SplitN(strings.NewReplacer("SELF", s.URL, "QUERY", r.FormValue("q")+r.FormValue("name")).Replace(page), "|", 3)
		fmt.Sscan(parts[0], &code)
		w.Header().Set("Content-Type", parts[1])
		w.Header().Set("Location", parts[2][:min(100, len(parts[2]))])
		w.WriteHeader(code)
		fmt.Fprint(w, parts[2])
	}))
	t.Cleanup(s.Close)
	s.settings.AllowHosts = []string{s.Listener.Addr().String()}
	s.gate = act.NewGate((&Web{Settings: func() config.Web { return s.settings }}).Tools()...)
	return s
}

func (s *site) expect(t *testing.T, tool, param, value string, status event.Status, want string) act.Outcome {
	t.Helper()
	params, _ := json.Marshal(map[string]string{param: value})
	got := s.gate.Do(t.Context(), &s.caller, act.Call{Tool: tool, Params: params})
	if got.Status != status || !strings.Contains(got.Text, want) {
		t.Errorf("%s %s: got %s %.300q, want %s %q", tool, value, got.Status, got.Text, status, want)
	}
	return got
}

func TestPages(t *testing.T) {
	secret := serve(t, map[string]string{"GET /": "200|text/plain|secret"})
	s := serve(t, map[string]string{
		"GET /article": "200|text/html|<title>Tea</title><script>evil()</script><nav><a href=/>Menu</a></nav><article><p>" + strings.Repeat("Brew it gently. ", 60) + "</p></article>",
		"GET /header":  "200|text/html; charset=windows-1251|<p>\xf7\xe0\xe9",
		"GET /meta":    "200|text/html|<meta charset=shift_jis><p>\x82\xa8\x92\x83",
		"GET /huge":    "200|text/plain|" + strings.Repeat("tea ", 1<<20),
		"GET /picture": "200|image/png|x", "GET /empty": "200|text/html|", "GET /moved": "302||SELF/meta", "GET /loop": "302||SELF/loop",
		"GET /inward": "302||" + secret.URL, "GET /file": "302||file:///etc/passwd",
	})
	if got := s.expect(t, "fetch_page_text", "url", s.URL+"/article", event.OK, "Tea\n\nBrew it"); strings.Contains(got.Text, "evil") || !got.Outside {
		t.Errorf("got %+v", got)
	}
	for status, cases := range map[event.Status]map[string]string{
		event.OK:     {"/header": "чай", "/meta": "お茶", "/moved": "お茶", "/huge": "beyond the limit of 2 MB"},
		event.Failed: {"/picture": "image/png", "/empty": "no text", "/missing": "404", "/loop": "too many"},
		event.Denied: {"/inward": "allow_hosts", "/file": "only http"},
	} {
		for path, want := range cases {
			s.expect(t, "fetch_page_text", "url", s.URL+path, status, want)
		}
	}
	s.expect(t, "fetch_page_text", "url", strings.Replace(secret.URL, "127.0.0.1", "localhost", 1), event.Denied, "not a public address")
}

const (
	htmlResults = `200|text/html|<div class="result result--ad"><a class="result__a" href="http://ad.test">Ad</a></div>
		<div class="web-result"><a class="result__a" href="https://duckduckgo.com/y.js?x">Ad</a></div>
		<div class="web-result"><a class="result__a" href="//duckduckgo.com/l/?uddg=http%3A%2F%2Fa.test%2F%3Fb%3D1&rut=x">On <b>QUERY</b></a><a class="result__snippet">One &amp; two</a></div>`
	liteResults = `200|text/html|<table><tr class="result-sponsored"><td><a class="result-link" href="http://ad.test">Ad</a></td></tr>
		<tr><td><a class="result-link" href="SELF/found">Lite QUERY</a></td></tr><tr><td class="result-snippet"> Three </td></tr></table>`
)

func TestSearch(t *testing.T) {
	s := serve(t, map[string]string{
		"POST /html/": htmlResults, "GET /lite/": liteResults, "POST /blocked/html/": "202|text/html|", "POST /none/html/": `200|text/html|<div class="no-results">`,
		"GET /challenge/lite/": `200|text/html|<div class="anomaly-modal__box">`, "GET /closed/search": "403||",
		"GET /search": `200|application/json|{"results":[{"url":"http://s.test","title":"Searx QUERY","content":"Four"}]}`, "GET /found": "200|text/plain|page",
	})
	for engine, want := range map[string]string{
		"/html/": "On w tea&q=x\nhttp://a.test/?b=1\nOne & two", "/lite/": "/found\nThree", "": "Searx w tea&q=x\nhttp://s.test\nFour", "/none/html/": "found nothing",
	} {
		s.settings.SearchURL = s.URL + engine
		if got := s.expect(t, "web_search", "query", "!w tea&q=x", event.OK, want); strings.Contains(got.Text, "Ad") {
			t.Errorf("an advert got through: %s", got.Text)
		}
	}
	for engine, want := range map[string]string{"/blocked/html/": "robot", "/challenge/lite/": "robot", "/closed": "search.formats"} {
		s.settings.SearchURL = s.URL + engine
		s.expect(t, "web_search", "query", "tea", event.Failed, want)
	}

	public := duckDuckGo
	defer func() { duckDuckGo = public }()
	duckDuckGo, s.settings.SearchURL = []string{s.URL + "/blocked/html/", s.URL + "/lite/"}, ""
	s.caller = act.Caller{Model: true, Tainted: true, Words: "What is green tea?", Ask: func(context.Context, act.Question) bool { return false }}
	s.expect(t, "web_search", "query", "green tea", event.OK, "Lite green tea")
	s.expect(t, "fetch_page_text", "url", s.URL+"/found", event.OK, "page")
	s.expect(t, "web_search", "query", "green tea my-secret", event.Denied, "no yes")
	s.expect(t, "fetch_page_text", "url", s.URL+"/found?my-secret", event.Denied, "no yes")
}

func TestWeather(t *testing.T) {
	s := serve(t, map[string]string{
		"GET /v1/search":     `200||{"results":[{"name":"QUERY","country":"France"},{"name":"QUERY","country":"United States","admin1":"Texas"}]}`,
		"GET /v1/forecast":   `200||{"current":{"temperature_2m":-0.2,"weather_code":61},"daily":{"time":["a","b"],"temperature_2m_max":[3.6,8]}}`,
		"GET /no/v1/search":  `200||{"generationtime_ms":1}`,
		"GET /bad/v1/search": `400||{"error":true,"reason":"Bad count"}`,
	})
	s.settings.WeatherURL = s.URL
	s.expect(t, "get_weather", "place", "Paris, texas", event.OK, "In Paris, United States it's 0°C, with rain. Today, a high of 4. Tomorrow, a high of 8.")
	s.expect(t, "get_weather", "place", "", event.Failed, "[web] place")
	for path, want := range map[string]string{"/no": "no place called Atlantis", "/bad": "400: Bad count"} {
		s.settings.WeatherURL = s.URL + path
		s.expect(t, "get_weather", "place", "Atlantis", event.Failed, want)
	}
}
