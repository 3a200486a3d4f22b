// Package kittest gives the abilities that a test has linked a home folder, settings and a user.
package kittest

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"sync/atomic"
	"testing"
	"time"

	"jarvis/act/paths"
	"jarvis/internal/ability"
	"jarvis/internal/base/config"
	"jarvis/internal/base/home"
	"jarvis/internal/testbed/tooltest"
)

// Home is a user with an empty home folder, whose changes can be undone.
type Home struct {
	*tooltest.User
	tooltest.Folder
	Kit      *ability.Kit
	Settings config.Config
	Opened   []string // all that has been handed to another program
}

// New has the default settings.
func New(t testing.TB) *Home {
	h, data := &Home{User: tooltest.New(t), Folder: tooltest.NewFolder(t), Settings: config.Default()}, t.TempDir()
	h.Kit = &ability.Kit{
		Home: home.Home{SettingsDir: data, DataDir: data}, Store: tooltest.Store(t),
		Settings: func() config.Config { return h.Settings },
		Policy:   func() paths.Policy { return paths.Policy{Home: h.Dir} },
		Open: func(_ context.Context, target string) error {
			h.Opened = append(h.Opened, target)
			return nil
		},
	}
	h.Journal, h.Tools = h.Kit.Store, ability.Tools(h.Kit)
	return h
}

// AgeCopies makes the copies of feeds and the like older.
func (h *Home) AgeCopies(by time.Duration) {
	dir, err := os.OpenRoot(h.Kit.Home.Copies())
	if err != nil {
		return
	}
	defer dir.Close()
	entries, _ := os.ReadDir(dir.Name())
	for _, entry := range entries {
		_ = dir.Chtimes(entry.Name(), time.Time{}, time.Now().Add(-by)) // the test sees that it has not
	}
}

// Serve answers with a text on loopback. With an empty one, it is down.
func Serve(t testing.TB, text string) (address string, change func(text string)) {
	var body atomic.Value
	body.Store(text)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		text, _ := body.Load().(string)
		if text == "" {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
		_, _ = w.Write([]byte(text)) // its reader has gone
	}))
	t.Cleanup(server.Close)
	return server.URL, func(text string) { body.Store(text) }
}
