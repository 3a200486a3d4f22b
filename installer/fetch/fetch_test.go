package fetch

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"jarvis/internal/base/lang"
)

var (
	content = bytes.Repeat([]byte("0123456789"), 10_000)
	digest  = fmt.Sprintf("%x", sha256.Sum256(content))
	quick   = Client{Pause: time.Millisecond}
)

func whole(w http.ResponseWriter, r *http.Request) {
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
}

func status(code int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
}

func corrupt(w http.ResponseWriter, _ *http.Request) {
	w.Write(bytes.Repeat([]byte("x"), len(content)))
}

// script serves the handlers in turn, the last one for good, and lists the Range of each request.
func script(t *testing.T, handlers ...http.HandlerFunc) (File, func() []string) {
	var mu sync.Mutex
	var ranges []string
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		handler := handlers[min(len(ranges), len(handlers)-1)]
		ranges = append(ranges, r.Header.Get("Range"))
		mu.Unlock()
		handler(w, r)
	}))
	t.Cleanup(server.Close)
	return File{URL: server.URL, Path: filepath.Join(t.TempDir(), "model.bin"), SHA256: digest}, func() []string {
		mu.Lock()
		defer mu.Unlock()
		return slices.Clone(ranges)
	}
}

func TestAnInterruptedOrDamagedDownloadHeals(t *testing.T) {
	t.Parallel()
	ignoreRange := func(w http.ResponseWriter, _ *http.Request) { w.Write(content) }
	type answers = []http.HandlerFunc
	for name, c := range map[string]struct {
		left     []byte
		handlers answers
		ranges   []string
	}{
		"killed at 60%":         {left: content[:60_000], handlers: answers{whole}, ranges: []string{"bytes=60000-"}},
		"killed before rename":  {left: content, handlers: answers{whole}, ranges: []string{"bytes=100000-"}},
		"damaged on disk":       {left: []byte("junk"), handlers: answers{whole}, ranges: []string{"bytes=4-", ""}},
		"damaged on the way":    {handlers: answers{corrupt, whole}, ranges: []string{"", ""}},
		"server ignores ranges": {left: content[:10], handlers: answers{ignoreRange}, ranges: []string{"bytes=10-"}},
		"busy, then broken":     {handlers: answers{status(429), status(503), whole}, ranges: []string{"", "", ""}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			file, ranges := script(t, c.handlers...)
			if c.left != nil {
				os.WriteFile(file.Path+".partial", c.left, 0o644)
			}
			if err := quick.Get(t.Context(), file); err != nil {
				t.Fatal(err)
			}
			if got, _ := os.ReadFile(file.Path); !bytes.Equal(got, content) {
				t.Error("the file differs from the server's")
			}
			if !slices.Equal(ranges(), c.ranges) {
				t.Errorf("asked for %q, want %q", ranges(), c.ranges)
			}
			if left, _ := os.ReadDir(filepath.Dir(file.Path)); len(left) != 1 {
				t.Errorf("left behind: %v", left)
			}
		})
	}
}

func TestAStalledDownloadGoesOnFromWhereItWas(t *testing.T) {
	t.Parallel()
	file, ranges := script(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Range") != "" {
			whole(w, r)
			return
		}
		w.Header().Set("Content-Length", fmt.Sprint(len(content)))
		w.Write(content[:30_000])
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	impatient := Client{Stall: 500 * time.Millisecond, Pause: time.Millisecond}
	err := impatient.Get(t.Context(), file)
	if err != nil || !slices.Contains(ranges(), "bytes=30000-") {
		t.Errorf("got %v after asking for %q", err, ranges())
	}
}

func TestAServerThatStaysBusyIsGivenUpOnInEachLanguage(t *testing.T) {
	t.Parallel()
	file, ranges := script(t, status(429))
	said := lang.Explain(quick.Get(t.Context(), file))
	if len(ranges()) != maxFailures {
		t.Errorf("it was asked %d times", len(ranges()))
	}
	for tag, want := range map[string]string{
		"en":      "downloading model.bin: the server is limiting downloads",
		"hi-Latn": "model.bin download nahi hui: server abhi downloads rok raha hai",
	} {
		if got := said.In(lang.Named(tag)); !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestProgressCountsWhatWasAlreadyThere(t *testing.T) {
	t.Parallel()
	file, _ := script(t, whole)
	os.WriteFile(file.Path+".partial", content[:60_000], 0o644)
	var seen []int64
	client := Client{Progress: func(_ string, done, total int64) { seen = append(seen, 100*done/total) }}
	if err := client.Get(t.Context(), file); err != nil {
		t.Fatal(err)
	}
	if seen[0] < 60 || seen[len(seen)-1] != 100 {
		t.Errorf("percentages: %v", seen)
	}
}

func TestABadFileNeverGetsItsName(t *testing.T) {
	t.Parallel()
	file, _ := script(t, corrupt)
	err := quick.Get(t.Context(), file)
	if err == nil || !strings.Contains(err.Error(), "damaged twice") {
		t.Errorf("got %v", err)
	}
	if left, _ := os.ReadDir(filepath.Dir(file.Path)); len(left) != 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestARefusalIsAskedOnce(t *testing.T) {
	t.Parallel()
	file, ranges := script(t, status(403))
	var refused *RefusedError
	err := quick.Get(t.Context(), file)
	if !errors.As(err, &refused) || refused.Status != 403 || len(ranges()) != 1 {
		t.Errorf("got %v after %d requests", err, len(ranges()))
	}
}

func TestTheHubsOwnHashIsCheckedAndItsTokenStaysWithIt(t *testing.T) {
	t.Parallel()
	cdn, _ := script(t, corrupt, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" {
			t.Error("the token went to another host")
		}
		whole(w, r)
	})
	file, ranges := script(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer secret" {
			t.Error("the hub got no token")
		}
		w.Header().Set("X-Linked-Etag", `"`+digest+`"`)
		http.Redirect(w, r, cdn.URL, http.StatusFound)
	})
	file.SHA256, file.Token = "", "secret"
	if err := quick.Get(t.Context(), file); err != nil || len(ranges()) != 2 {
		t.Errorf("got %v after %d requests, want the damaged copy fetched again", err, len(ranges()))
	}
}

func TestASmallFileIsCheckedByItsGitHash(t *testing.T) {
	t.Parallel()
	file, _ := script(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("ETag", fmt.Sprintf(`W/"%x"`, sha1.Sum(append([]byte("blob 100000\x00"), content...))))
		whole(w, r)
	})
	file.SHA256 = ""
	if err := quick.Get(t.Context(), file); err != nil {
		t.Error(err)
	}
}
