package web

import (
	"errors"
	"net/http"
	"testing"

	"jarvis/act"
)

var enginePages = map[string]page{
	"POST /html/": {body: `
		<div class="result result--ad"><a class="result__a" href="http://ad.test">Ad</a></div>
		<div class="web-result"><a class="result__a" href="https://duckduckgo.com/y.js?x">Ad</a></div>
		<div class="web-result">
			<a class="result__a" href="//duckduckgo.com/l/?uddg=http%3A%2F%2Fa.test%2F%3Fb%3D1&rut=x">On <b>QUERY</b></a>
			<a class="result__snippet">One &amp; two</a>
		</div>`},
	"GET /lite/": {body: `<table>
		<tr class="result-sponsored"><td><a class="result-link" href="http://ad.test">Ad</a></td></tr>
		<tr><td><a class="result-link" href="SELF/found">Lite QUERY</a></td></tr>
		<tr><td class="result-snippet"> Three </td></tr></table>`},
	"GET /search": {body: `{"results":[
		{"url":"javascript:x","title":"Ad"},
		{"url":"http://s.test","title":"Searx QUERY","content":"Four"}]}`},
	"POST /none/html/":     {body: `<div class="no-results">`},
	"POST /blocked/html/":  {status: http.StatusAccepted},
	"GET /challenge/lite/": {body: `<div class="anomaly-modal__box">`},
	"GET /closed/search":   {status: http.StatusForbidden},
	"GET /found":           {kind: "text/plain", body: "page"},
}

func TestEachKindOfEngineGivesItsHitsWithoutAdverts(t *testing.T) {
	t.Parallel()
	s := serve(t, enginePages)
	hits := map[string]string{
		"/html/":  "On w tea&q=x\nhttp://a.test/?b=1\nOne & two",
		"/lite/":  "Lite w tea&q=x\n" + s.URL + "/found\nThree",
		"":        "Searx w tea&q=x\nhttp://s.test\nFour",
		"/search": "Searx w tea&q=x\nhttp://s.test\nFour",
	}
	for engine, want := range hits {
		s.settings.SearchURL = s.URL + engine
		s.Call("web_search", "query", "!w tea&q=x").Gives(want).IsOutside(true)
	}
}

func TestTheBestHitIsSaidOrThatThereIsNone(t *testing.T) {
	t.Parallel()
	s := serve(t, enginePages)
	s.Call("web_search", "query", "tea").Says("Searx tea. Four", "Searx tea. Four")
	s.Call("web_search", "query", " ! ").Fails("no words to search for")
	s.settings.SearchURL = s.URL + "/none/html/"
	s.Call("web_search", "query", "tea").Succeeds().IsOutside(false).
		Says(`The search found nothing for "tea".`, `Search mein "tea" ke liye kuch nahi mila.`)
}

func TestAnEngineThatRefusesIsExplained(t *testing.T) {
	t.Parallel()
	s := serve(t, enginePages)
	reasons := map[string]string{
		"/blocked/html/":   "robot",
		"/challenge/lite/": "robot",
		"/closed":          "search.formats",
		"/missing":         "answered 404 Not Found",
	}
	for engine, reason := range reasons {
		s.settings.SearchURL = s.URL + engine
		s.Call("web_search", "query", "tea").Fails(reason)
	}
}

func TestTheNextEngineIsTriedOnlyWhenOneIsBlocked(t *testing.T) {
	t.Parallel()
	s := serve(t, enginePages)
	hits, err := searchAny(t.Context(), []string{s.URL + "/blocked/html/", s.URL + "/lite/"}, "tea")
	if err != nil || len(hits) != 1 || hits[0].Title != "Lite tea" {
		t.Errorf("after a blocked engine: %+v, %v", hits, err)
	}
	hits, err = searchAny(t.Context(), []string{s.URL + "/missing", s.URL + "/lite/"}, "tea")
	if err == nil || errors.Is(err, errBlocked) {
		t.Errorf("after a broken engine: %+v, %v", hits, err)
	}
}

func TestAfterOutsideTextOnlyTheUsersWordsAndFoundLinksGoOutUnasked(t *testing.T) {
	t.Parallel()
	s := serve(t, enginePages)
	s.settings.SearchURL = s.URL + "/lite/"
	s.Caller = act.Caller{Model: true, Tainted: true, Words: "What is green tea?"}
	s.Call("fetch_page_text", "url", s.URL+"/found").IsDeclined("Fetch a page from 127.0.0.1").Shows(s.URL + "/found")
	s.Call("web_search", "query", "green tea").Succeeds("Lite green tea")
	s.Call("fetch_page_text", "url", s.URL+"/found").Gives("page")
	s.Call("fetch_page_text", "url", s.URL+"/found?my-secret").IsDeclined()
	s.Call("web_search", "query", "tea my-secret").IsDeclined().
		Asks(`Search the web for "tea my-secret"?`, `Web par "tea my-secret" dhoondhoon?`)
}
