package web

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"jarvis/act"
	"jarvis/internal/base/lang"
)

const (
	maxHits      = 5
	maxLink      = 500 // in bytes
	maxKeptLinks = 50
)

type searchParams struct {
	Query string `json:"query" max:"499"`
}

func (w *Web) search() act.Tool {
	return act.New(act.Spec[searchParams]{
		Name: "web_search", Description: "search the web", Risk: act.Medium,
		Traits: act.Traits{Reads: true, Doing: replies.Say("doing.web_search"), Then: []string{"fetch_page_text", "open_url"}},
		Plan:   w.planSearch,
	})
}

func (w *Web) planSearch(_ context.Context, caller *act.Caller, p searchParams) (act.Plan, error) {
	query := oneLine(strings.ReplaceAll(p.Query, "!", " ")) // a !bang would redirect to another site
	if query == "" {
		return act.Plan{}, replies.Say("search.no_words").Err()
	}
	return act.Plan{
		Ask:      replies.Ask("search.ask").Text("query", strconv.Quote(query)),
		Harmless: caller.Said(query),
		Run: func(ctx context.Context) (act.Result, error) {
			hits, err := searchAny(ctx, w.engines(), query)
			if err != nil {
				return act.Result{}, err
			}
			return w.present(query, hits), nil
		},
	}, nil
}

func (w *Web) engines() []string {
	if own := w.Settings().SearchURL; own != "" {
		return []string{own}
	}
	return duckDuckGo
}

func (w *Web) present(query string, hits []hit) act.Result {
	hits = slices.DeleteFunc(hits, func(h hit) bool { return !strings.HasPrefix(h.URL, "http") || len(h.URL) > maxLink })
	if len(hits) == 0 {
		return act.Result{Reply: replies.Say("search.nothing").Text("query", strconv.Quote(query))}
	}
	var entries []string
	for _, h := range hits[:min(len(hits), maxHits)] {
		entry := tidy(h.Title, 100) + "\n" + h.URL + "\n" + tidy(h.Snippet, 200)
		entries = append(entries, strings.TrimSpace(entry))
		w.keepLink(h.URL)
	}
	best := act.Sentence(tidy(hits[0].Title, 100)) + " " + tidy(hits[0].Snippet, 300)
	return act.Result{Text: strings.Join(entries, "\n\n"), Reply: lang.Text(best), Outside: true}
}

// keepLink notes a link that a search returned, since fetching that gives nothing away.
func (w *Web) keepLink(link string) {
	newest := w.links[max(0, len(w.links)-maxKeptLinks):]
	w.links = append(newest, link)
}

func (w *Web) wasFound(link string) bool { return slices.Contains(w.links, link) }

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func tidy(text string, limit int) string { return act.Shorten(oneLine(text), limit) }
