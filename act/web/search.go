package web

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"

	"jarvis/act"
)

const maxHits = 5

// duckDuckGo's two plain pages. The second is tried when the first is blocked.
var duckDuckGo = []string{"https://html.duckduckgo.com/html/", "https://lite.duckduckgo.com/lite/"}

var errBlocked = errors.New("the search engine takes Jarvis for a robot just now; try later, or name a SearXNG server as [web] search_url in the settings")

type hit struct {
	URL     string `json:"url"`
	Title   string `json:"title"`
	Snippet string `json:"content"`
}

type searchParams struct {
	Query string `json:"query" max:"499"`
}

func (w *Web) search() act.Tool {
	return act.New(act.Spec[searchParams]{
		Name: "web_search", Description: "search the web", Risk: act.Medium,
		Traits: act.Traits{Reads: true, Doing: replies.Say("doing.web_search"), Then: []string{"fetch_page_text", "open_url"}},
		Plan: func(_ context.Context, caller *act.Caller, p searchParams) (act.Plan, error) {
			query := strings.Join(strings.Fields(strings.ReplaceAll(p.Query, "!", " ")), " ") // a !bang would redirect to another site
			if query == "" {
				return act.Plan{}, errors.New("there are no words to search for")
			}
			return act.Plan{Summary: fmt.Sprintf("Search the web for %q?", query), Harmless: caller.Said(query), Run: func(ctx context.Context) (act.Result, error) {
				engines := duckDuckGo
				if own := w.Settings().SearchURL; own != "" {
					engines = []string{own}
				}
				hits, err := searchWith(ctx, engines[0], query)
				if errors.Is(err, errBlocked) && len(engines) > 1 {
					hits, err = searchWith(ctx, engines[1], query)
				}
				if err != nil {
					return act.Result{}, err
				}
				return w.present(query, hits), nil
			}}, nil
		},
	})
}

func (w *Web) present(query string, hits []hit) act.Result {
	hits = slices.DeleteFunc(hits, func(h hit) bool { return !strings.HasPrefix(h.URL, "http") || len(h.URL) > 500 })
	if len(hits) == 0 {
		return act.Result{Text: fmt.Sprintf("The search found nothing for %q.", query)}
	}
	tidy := func(text string, limit int) string {
		return act.Shorten(strings.Join(strings.Fields(text), " "), limit)
	}
	var lines []string
	for _, h := range hits[:min(len(hits), maxHits)] {
		lines = append(lines, strings.TrimSpace(tidy(h.Title, 100)+"\n"+h.URL+"\n"+tidy(h.Snippet, 200)))
		w.links = append(w.links[max(0, len(w.links)-50):], h.URL)
	}
	return act.Result{Text: strings.Join(lines, "\n\n"), Say: act.Sentence(tidy(hits[0].Title, 100)) + " " + tidy(hits[0].Snippet, 300), Outside: true}
}

// searchWith asks an engine in the way that its address calls for: DuckDuckGo's /html/ or /lite/, or else SearXNG.
func searchWith(ctx context.Context, engine, query string) ([]hit, error) {
	address, err := url.Parse(engine)
	if err != nil {
		return nil, err
	}
	var a answer
	if path, values := strings.TrimRight(address.Path, "/"), address.Query(); strings.HasSuffix(path, "/html") {
		a, err = ask(ctx, http.DefaultClient, engine, strings.NewReader(url.Values{"q": {query}, "kl": {"wt-wt"}}.Encode()))
	} else {
		if values.Set("q", query); !strings.HasSuffix(path, "/lite") {
			values.Set("format", "json")
			address.Path = strings.TrimSuffix(path, "/search") + "/search"
		}
		address.RawQuery = values.Encode()
		a, err = ask(ctx, http.DefaultClient, address.String(), nil)
	}
	var searx struct{ Results []hit }
	switch {
	case err != nil:
		return nil, err
	case a.status == http.StatusForbidden && a.url.Query().Has("format"):
		return nil, errors.New("the SearXNG server refuses JSON; add json to search.formats in its settings.yml")
	case a.status == http.StatusAccepted || a.status == http.StatusForbidden || a.status == http.StatusTooManyRequests:
		return nil, errBlocked
	case a.status != http.StatusOK:
		return nil, fmt.Errorf("the search engine answered %d %s", a.status, http.StatusText(a.status))
	case json.Unmarshal(a.body, &searx) == nil:
		return searx.Results, nil
	}
	return parseDuckDuckGo(a.body)
}

func parseDuckDuckGo(body []byte) (hits []hit, err error) {
	page, err := goquery.NewDocumentFromReader(bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	if page.Find(`#challenge-form, [class*="anomaly-modal"]`).Length() > 0 {
		return nil, errBlocked
	}
	page.Find(".result--ad, tr.result-sponsored").Remove()
	for _, part := range page.Find("a.result__a, a.result-link, .result__snippet, td.result-snippet").EachIter() {
		if part.Is("a.result__a, a.result-link") {
			link := part.AttrOr("href", "")
			if redirect, err := url.Parse(link); err == nil && strings.HasSuffix(redirect.Host, "duckduckgo.com") {
				link = cmp.Or(redirect.Query().Get("uddg"), link)
			}
			hits = append(hits, hit{URL: link, Title: part.Text()})
		} else if len(hits) > 0 {
			hits[len(hits)-1].Snippet = part.Text()
		}
	}
	return slices.DeleteFunc(hits, func(h hit) bool { return strings.Contains(h.URL, "duckduckgo.com/y.js") }), nil
}
