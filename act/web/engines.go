package web

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"
)

// duckDuckGo's two plain pages.
var duckDuckGo = []string{"https://html.duckduckgo.com/html/", "https://lite.duckduckgo.com/lite/"}

var errBlocked = replies.Say("search.blocked").Err()

type hit struct {
	URL     string `json:"url"`
	Title   string `json:"title"`
	Snippet string `json:"content"`
}

// searchAny gives the answer of the first engine that does not block Jarvis.
func searchAny(ctx context.Context, engines []string, query string) ([]hit, error) {
	for _, engine := range engines {
		hits, err := searchWith(ctx, engine, query)
		if !errors.Is(err, errBlocked) {
			return hits, err
		}
	}
	return nil, errBlocked
}

func searchWith(ctx context.Context, engine, query string) ([]hit, error) {
	a, err := askEngine(ctx, engine, query)
	switch {
	case err != nil:
		return nil, err
	case a.status == http.StatusForbidden && a.url.Query().Has("format"):
		return nil, replies.Say("search.no_json").Err()
	case a.status == http.StatusAccepted || a.status == http.StatusForbidden || a.status == http.StatusTooManyRequests:
		return nil, errBlocked
	case a.status != http.StatusOK:
		return nil, replies.Say("search.status").Int("status", a.status).Text("reason", http.StatusText(a.status)).Err()
	}
	var searx struct{ Results []hit }
	if json.Unmarshal(a.body, &searx) == nil {
		return searx.Results, nil
	}
	return parseDuckDuckGo(a.body)
}

// askEngine asks in the way that the engine's address calls for: DuckDuckGo's /html/ or /lite/, or else SearXNG.
func askEngine(ctx context.Context, engine, query string) (answer, error) {
	address, err := url.Parse(engine)
	if err != nil {
		return answer{}, err
	}
	path := strings.TrimRight(address.Path, "/")
	if strings.HasSuffix(path, "/html") {
		form := url.Values{"q": {query}, "kl": {"wt-wt"}}
		return ask(ctx, http.DefaultClient, engine, strings.NewReader(form.Encode()))
	}
	values := address.Query()
	values.Set("q", query)
	if !strings.HasSuffix(path, "/lite") {
		values.Set("format", "json")
		address.Path = strings.TrimSuffix(path, "/search") + "/search"
	}
	address.RawQuery = values.Encode()
	return ask(ctx, http.DefaultClient, address.String(), nil)
}

// parseDuckDuckGo reads either of the two pages, and leaves out the adverts.
func parseDuckDuckGo(body []byte) ([]hit, error) {
	const (
		challenge = `#challenge-form, [class*="anomaly-modal"]`
		adverts   = ".result--ad, tr.result-sponsored"
		links     = "a.result__a, a.result-link"
		snippets  = ".result__snippet, td.result-snippet"
	)
	page, err := goquery.NewDocumentFromReader(bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	if page.Find(challenge).Length() > 0 {
		return nil, errBlocked
	}
	page.Find(adverts).Remove()
	var hits []hit
	for _, part := range page.Find(links + ", " + snippets).EachIter() {
		switch {
		case part.Is(links):
			hits = append(hits, hit{URL: unwrapped(part.AttrOr("href", "")), Title: part.Text()})
		case len(hits) > 0:
			hits[len(hits)-1].Snippet = part.Text()
		}
	}
	return slices.DeleteFunc(hits, func(h hit) bool { return strings.Contains(h.URL, "duckduckgo.com/y.js") }), nil
}

// unwrapped gives where a link leads, if it goes by way of DuckDuckGo.
func unwrapped(link string) string {
	redirect, err := url.Parse(link)
	if err != nil || !strings.HasSuffix(redirect.Host, "duckduckgo.com") {
		return link
	}
	return cmp.Or(redirect.Query().Get("uddg"), link)
}
