package webui

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"jarvis/internal/base/store"
)

func TestTheHistoryIsSearchedExportedAndErased(t *testing.T) {
	t.Parallel()
	data := newStore(t)
	for _, heard := range []string{"make Tea", "make coffee"} {
		data.AddTurn(t.Context(), store.Turn{At: time.Now(), Heard: heard})
	}
	s := serve(t, Options{Store: data})
	found := s.call(http.MethodGet, "/api/history?q=tea").body
	if !strings.Contains(found, "make Tea") || strings.Contains(found, "coffee") {
		t.Errorf("the search found %s", found)
	}
	if all := s.call(http.MethodGet, "/api/export").body; strings.Count(all, `"heard"`) != 2 {
		t.Errorf("the export holds %s", all)
	}
	tab := s.dial("")
	s.call(http.MethodDelete, "/api/history")
	tab.expect(`"erased"`)
	if left := s.call(http.MethodGet, "/api/export").body; left != "[]" {
		t.Errorf("there remains %s", left)
	}
}

func TestAFactIsForgottenByItsID(t *testing.T) {
	t.Parallel()
	data := newStore(t)
	data.PutFact(t.Context(), store.Fact{Text: "I like tea"})
	data.PutFact(t.Context(), store.Fact{Text: "I live in Pune", Vector: []float32{1}})
	s := serve(t, Options{Store: data})
	s.call(http.MethodDelete, "/api/facts/1")
	if got := s.call(http.MethodGet, "/api/facts").body; got != `[{"id":2,"text":"I live in Pune"}]` {
		t.Errorf("got %s", got)
	}
}

func TestEachOrderReachesTheHost(t *testing.T) {
	t.Parallel()
	s := serve(t, Options{})
	for want, request := range map[string]*http.Request{
		"name=Tom & Jo":   s.request(http.MethodPost, "/api/settings/name", "Tom & Jo"),
		"cancel 7":        s.request(http.MethodDelete, "/api/timers/7", ""),
		"remove my model": s.request(http.MethodDelete, "/api/models/my%20model", ""),
		"preview":         s.request(http.MethodPost, "/api/preview", ""),
		"finish":          s.request(http.MethodPost, "/api/setup", ""),
	} {
		if got := s.do(request); got.status != http.StatusOK {
			t.Fatalf("%s: %+v", want, got)
		}
		s.expectCall(want)
	}
	if got := s.call(http.MethodGet, "/api/setup").body; !strings.Contains(got, `"first_run":true`) {
		t.Errorf("got %s", got)
	}
}

func TestABadRequestIsRefusedInWords(t *testing.T) {
	t.Parallel()
	s := serve(t, Options{})
	for want, request := range map[string]*http.Request{
		`"tea" is no id`: s.request(http.MethodDelete, "/api/timers/tea", ""),
		"is over 64 KB":  s.request(http.MethodPost, "/api/settings/name", strings.Repeat("x", maxMessage)),
		"No server":      s.request(http.MethodPost, "/api/server-models", ""),
	} {
		got := s.do(request)
		if got.status != http.StatusBadRequest || !strings.Contains(got.body, want) {
			t.Errorf("got %d %q, want %q", got.status, got.body, want)
		}
	}
	if len(s.calls) > 0 {
		t.Errorf("the host got %q", <-s.calls)
	}
}

func TestOfThePicturesOnlyItsOwnScreenshotsAreServed(t *testing.T) {
	t.Parallel()
	pictures := t.TempDir()
	s := serve(t, Options{Screenshots: pictures})
	for name, want := range map[string]int{"screenshot-1.png": http.StatusOK, "holiday.png": http.StatusNotFound} {
		os.WriteFile(filepath.Join(pictures, name), []byte("picture"), 0o600)
		if got := s.call(http.MethodGet, "/api/screenshots/"+name); got.status != want {
			t.Errorf("%s: got %d, want %d", name, got.status, want)
		}
	}
}
