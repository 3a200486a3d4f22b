package webui

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path"
	"strconv"
	"time"

	"jarvis/internal/base/event"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/listing"
	"jarvis/internal/base/markdown"
	"jarvis/internal/base/store"
)

// shownTurns is the most that one search of the history gives.
const shownTurns = 100

type fact struct {
	ID   int64  `json:"id"`
	Text string `json:"text"`
}

func (s *Server) routeAPI(mux *http.ServeMux) {
	host, data := s.options.Host, s.options.Store
	mux.Handle("GET /api/history", answer(s.history))
	mux.Handle("GET /api/export", answer(func(r *http.Request) ([]store.Turn, error) {
		turns, err := data.SearchTurns(r.Context(), "")
		return append([]store.Turn{}, turns...), err
	}))
	mux.Handle("DELETE /api/history", order(s.erase))
	mux.Handle("GET /api/facts", answer(func(r *http.Request) (all []fact, _ error) {
		facts, err := data.Facts(r.Context())
		for _, f := range facts {
			all = append(all, fact{ID: f.ID, Text: f.Text})
		}
		return all, err
	}))
	if lister := s.options.Lister; lister != nil {
		mux.Handle("GET /api/kept", answer(func(r *http.Request) ([]listing.Section, error) { return lister.Kept(r.Context()), nil }))
		mux.Handle("GET /api/help", answer(func(*http.Request) ([]listing.Section, error) { return lister.Help(), nil }))
	}
	mux.Handle("DELETE /api/facts/{id}", byID(s.forget))
	mux.Handle("DELETE /api/timers/{id}", byID(func(r *http.Request, id int64) error { return host.RemoveTimer(r.Context(), id) }))
	mux.Handle("GET /api/setup", answer(func(*http.Request) (Setup, error) { return host.Setup(), nil }))
	mux.Handle("POST /api/setup", order(func(*http.Request) error { return host.FinishSetup() }))
	mux.Handle("POST /api/settings/{key}", order(func(r *http.Request) error {
		return host.Change(r.PathValue("key"), r.PostFormValue("value"))
	}))
	mux.Handle("POST /api/preview", order(func(*http.Request) error { return host.Preview() }))
	mux.Handle("DELETE /api/models/{name}", order(func(r *http.Request) error { return host.RemoveModel(r.PathValue("name")) }))
	mux.Handle("POST /api/server-models", answer(func(r *http.Request) ([]string, error) { return host.ServerModels(r.Context()) }))
	mux.HandleFunc("GET /api/screenshots/{name}", func(w http.ResponseWriter, r *http.Request) {
		if ours, _ := path.Match("screenshot-*.png", r.PathValue("name")); !ours {
			http.NotFound(w, r)
			return
		}
		http.ServeFileFS(w, r, os.DirFS(s.options.Screenshots), r.PathValue("name"))
	})
}

type shownTurn struct {
	store.Turn
	Formatted []markdown.Node `json:"formatted,omitempty"`
}

// history takes words as q, and for older turns an id as below or a time as before. Most asks for fewer.
func (s *Server) history(r *http.Request) (shown []shownTurn, _ error) {
	search := store.Search{Words: r.FormValue("q"), Most: shownTurns}
	search.Below, _ = strconv.ParseInt(r.FormValue("below"), 10, 64) // either may be left out
	search.Before, _ = time.Parse(time.RFC3339, r.FormValue("before"))
	if most, _ := strconv.Atoi(r.FormValue("most")); most > 0 {
		search.Most = min(most, shownTurns)
	}
	if s.options.Waiting != nil {
		s.options.Waiting.AwaitHistory()
	}
	turns, err := s.options.Store.LatestTurns(r.Context(), search)
	for _, turn := range turns {
		one := shownTurn{Turn: turn}
		if turn.Markdown {
			one.Formatted = markdown.Parse(turn.Reply)
		}
		shown = append(shown, one)
	}
	return shown, err
}

func (s *Server) erase(r *http.Request) error {
	if s.options.Eraser != nil {
		return s.options.Eraser.Erase()
	}
	defer s.options.Bus.Publish(0, event.Erased{})
	return s.options.Store.Erase(r.Context())
}

func (s *Server) forget(r *http.Request, id int64) error {
	if s.options.Eraser != nil {
		return s.options.Eraser.Forget(r.Context(), id)
	}
	return s.options.Store.DeleteFact(r.Context(), id)
}

// answer sends a result as JSON, or a failure as plain text.
func answer[T any](f func(*http.Request) (T, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		r.Body = http.MaxBytesReader(w, r.Body, maxMessage)
		if err := r.ParseForm(); err != nil {
			http.Error(w, fmt.Sprintf("That cannot be read, or is over %d KB.", maxMessage>>10), http.StatusBadRequest)
			return
		}
		result, err := f(r)
		if err != nil {
			http.Error(w, lang.Briefly(err), http.StatusBadRequest)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(result) // the tab has gone
	}
}

func order(f func(*http.Request) error) http.HandlerFunc {
	return answer(func(r *http.Request) (struct{}, error) { return struct{}{}, f(r) })
}

func byID(f func(r *http.Request, id int64) error) http.HandlerFunc {
	return order(func(r *http.Request) error {
		id, err := strconv.ParseInt(r.PathValue("id"), 10, 64)
		if err != nil {
			return fmt.Errorf("%.40q is no id", r.PathValue("id"))
		}
		return f(r, id)
	})
}
