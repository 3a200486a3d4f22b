package webui

import (
	"context"
	"net/http"
)

// Waiting reaches the requests on their way.
type Waiting interface {
	Withdraw(turn int64)
	// AwaitHistory returns once the history has all that has been published.
	AwaitHistory()
}

// Entries are what the user adds to Memory. An id of 0 adds one, and any other replaces that one.
type Entries interface {
	EnterFact(ctx context.Context, id int64, text string) error
	EnterTimer(ctx context.Context, id int64, label, when string) error
}

// Phrasebook is the user's own words, replacements and commands.
type Phrasebook interface {
	Phrases() Phrases
	// Add takes what a replacement writes or a command does as the meaning.
	Add(ctx context.Context, kind PhraseKind, said, meaning string) error
	Remove(ctx context.Context, kind PhraseKind, said string) error
	Try(ctx context.Context, said string) (Trial, error)
}

// PhraseKind is one of the lists of Phrases.
type PhraseKind string

// The kinds.
const (
	Word        PhraseKind = "words"
	Replacement PhraseKind = "replacements"
	Command     PhraseKind = "commands"
)

// Phrases is all that a Phrasebook holds.
type Phrases struct {
	Words        []Phrase `json:"words"`
	Replacements []Phrase `json:"replacements"`
	Commands     []Phrase `json:"commands"`
}

// Phrase is one entry.
type Phrase struct {
	Said    string `json:"said"`
	Title   string `json:"title,omitempty"` // all of its wordings, if Said is only its name
	Meaning string `json:"meaning,omitempty"`
}

// Trial is what some words would lead to. Nothing is done.
type Trial struct {
	Does    string `json:"does,omitempty"` // at once; with neither this nor Says, the model gets them
	Says    string `json:"says,omitempty"`
	Written string `json:"written"` // in a dictation
}

// Provisions are the outside server and the downloads.
type Provisions interface {
	Server() string
	StoreKey(key string) error
	CheckServer(ctx context.Context) (Checked, error)
	Retry(download string) error
}

// Checked is a server that has answered.
type Checked struct {
	Model  string   `json:"model"`
	Models []string `json:"models"`
}

func (s *Server) routeForms(mux *http.ServeMux) {
	if entries := s.options.Entries; entries != nil {
		mux.Handle("POST /api/facts/{id}", byID(func(r *http.Request, id int64) error {
			return entries.EnterFact(r.Context(), id, r.FormValue("text"))
		}))
		mux.Handle("POST /api/timers/{id}", byID(func(r *http.Request, id int64) error {
			return entries.EnterTimer(r.Context(), id, r.FormValue("label"), r.FormValue("when"))
		}))
	}
	if book := s.options.Phrasebook; book != nil {
		mux.Handle("GET /api/phrases", answer(func(*http.Request) (Phrases, error) { return book.Phrases(), nil }))
		mux.Handle("POST /api/phrases/{kind}", order(func(r *http.Request) error {
			return book.Add(r.Context(), PhraseKind(r.PathValue("kind")), r.FormValue("said"), r.FormValue("meaning"))
		}))
		mux.Handle("DELETE /api/phrases/{kind}", order(func(r *http.Request) error {
			return book.Remove(r.Context(), PhraseKind(r.PathValue("kind")), r.FormValue("said"))
		}))
		mux.Handle("POST /api/try", answer(func(r *http.Request) (Trial, error) { return book.Try(r.Context(), r.FormValue("said")) }))
	}
	if provisions := s.options.Provisions; provisions != nil {
		mux.Handle("POST /api/key", order(func(r *http.Request) error { return provisions.StoreKey(r.PostFormValue("key")) }))
		mux.Handle("POST /api/server-check", answer(func(r *http.Request) (Checked, error) { return provisions.CheckServer(r.Context()) }))
		mux.Handle("POST /api/downloads/{name}", order(func(r *http.Request) error { return provisions.Retry(r.PathValue("name")) }))
	}
}
