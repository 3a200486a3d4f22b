package webui

import (
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

func TestOnlyItsOwnPageWithTheTokenGetsIn(t *testing.T) {
	t.Parallel()
	s := serve(t, Options{})
	for _, path := range []string{"/", "/ws", "/api/history", "/api/export", "/api/setup", "/api/screenshots/screenshot-1.png"} {
		for name, change := range map[string]func(*http.Request){
			"no token":       func(r *http.Request) { r.Header.Del("Authorization") },
			"wrong token":    func(r *http.Request) { r.URL.RawQuery = "token=x" },
			"foreign origin": func(r *http.Request) { r.Header.Set("Origin", "http://example.test") },
			"foreign host":   func(r *http.Request) { r.Host = "example.test:" + s.port },
		} {
			request := s.request(http.MethodGet, path, "")
			change(request)
			got := s.do(request)
			if got.status != http.StatusUnauthorized && got.status != http.StatusForbidden {
				t.Errorf("%s with %s: %+v", path, name, got)
			}
		}
	}
}

func TestItsAddressOpensThePageAndLeavesNoCookieForOtherPorts(t *testing.T) {
	t.Parallel()
	s := serve(t, Options{})
	if !strings.HasPrefix(s.Address(), "http://127.0.0.1:") {
		t.Fatalf("it serves at %s", s.Address())
	}
	request, _ := http.NewRequest(http.MethodGet, s.Address(), nil)
	got := s.do(request)
	if got.status != http.StatusOK || got.header.Get("Set-Cookie") != "" || strings.Contains(got.body, s.token) {
		t.Errorf("got %d with %v", got.status, got.header)
	}
	if !strings.Contains(got.body, "main.js") || !strings.Contains(got.header.Get("Content-Security-Policy"), "default-src 'self'") {
		t.Errorf("got %d with %v", got.status, got.header)
	}
}

func TestTheTokenLastsAndAPortInUseGivesWayToAnother(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "token")
	first := serve(t, Options{TokenFile: file})
	port, _ := strconv.Atoi(first.port)
	second := serve(t, Options{TokenFile: file, Port: port})
	if second.token != first.token || second.port == first.port {
		t.Errorf("first %s, and then %s", first.Address(), second.Address())
	}
}

func TestATokenThatWasOnceInACookieIsReplaced(t *testing.T) {
	t.Parallel()
	file, old := filepath.Join(t.TempDir(), "token"), strings.Repeat("A", 26)
	os.WriteFile(file, []byte(old), 0o600)
	if got := serve(t, Options{TokenFile: file}).call(http.MethodGet, "/api/setup?token="+old); got.status != http.StatusUnauthorized {
		t.Errorf("got %d", got.status)
	}
}
