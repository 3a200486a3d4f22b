package web

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"strings"
	"testing"

	"jarvis/internal/base/lang"
	"jarvis/internal/testbed/tooltest"
)

func TestAPageGivesItsArticleInAnyEncoding(t *testing.T) {
	t.Parallel()
	article := "<title>Tea</title><script>evil()</script><nav><a href=/>Menu</a></nav><article><p>" + strings.Repeat("Brew it gently. ", 60)
	s := serve(t, map[string]page{
		"GET /article": {kind: "text/html", body: article},
		"GET /header":  {kind: "text/html; charset=windows-1251", body: "<p>\xf7\xe0\xe9"},
		"GET /meta":    {kind: "text/html", body: "<meta charset=shift_jis><p>\x82\xa8\x92\x83"},
		"GET /data":    {kind: "application/json", body: `{"tea":"<b>"}`},
		"GET /moved":   {redirect: "SELF/meta"},
	})
	s.Call("fetch_page_text", "url", s.URL+"/article").Succeeds("Tea\n\nBrew it").Omits("evil", "Menu").IsOutside(true)
	for path, want := range map[string]string{"/header": "чай", "/meta": "お茶", "/moved": "お茶", "/data": `{"tea":"<b>"}`} {
		s.Call("fetch_page_text", "url", s.URL+path).Succeeds(want)
	}
}

func TestTheModelGetsALongPageInParts(t *testing.T) {
	t.Parallel()
	s := serve(t, map[string]page{"GET /": {kind: "text/plain", body: strings.Repeat("tea ", 500) + "the end"}})
	s.Caller.Model = true
	if first := s.Call("fetch_page_text", "url", s.URL).Succeeds("page 1 of 2"); !first.More {
		t.Error("no further page is promised")
	}
	s.CallJSON("fetch_page_text", fmt.Sprintf(`{"url":%q,"page":2}`, s.URL)).Gives("the end")
}

func TestAHugePageIsCutAndSaysSo(t *testing.T) {
	t.Parallel()
	// Most of it is a comment, which costs little to read.
	s := serve(t, map[string]page{"GET /": {kind: "text/html; charset=utf-8", body: "<p>Tea<!--" + strings.Repeat("x", maxBody)}})
	s.Call("fetch_page_text", "url", s.URL).Succeeds("Tea\n[the page goes on beyond the limit of 2 MB]")
}

func TestWhatIsNoPageIsExplainedAsOutsideText(t *testing.T) {
	t.Parallel()
	s := serve(t, map[string]page{
		"GET /picture": {kind: "image/png", body: "x"},
		"GET /empty":   {kind: "text/html"},
		"GET /loop":    {redirect: "SELF/loop"},
	})
	reasons := map[string]string{
		"/picture": "holds image/png, not a page of text",
		"/empty":   "has no text",
		"/missing": "answered 404 Not Found",
	}
	for path, reason := range reasons {
		s.Call("fetch_page_text", "url", s.URL+path).Fails(reason).IsOutside(true)
	}
	host := strings.TrimPrefix(s.URL, "http://")
	s.Call("fetch_page_text", "url", s.URL+"/loop").Fails().Says(
		host+" could not be reached: the page redirects too many times.",
		host+" tak nahi pahunch paayi: page bahut zyada baar redirect ho raha hai.")
}

func TestARedirectLeadsNowhereThatTheSettingsDoNotAllow(t *testing.T) {
	t.Parallel()
	other := serve(t, map[string]page{"GET /": {kind: "text/plain", body: "secret"}})
	s := serve(t, map[string]page{"GET /inward": {redirect: other.URL}, "GET /file": {redirect: "file:///notes.txt"}})
	s.Call("fetch_page_text", "url", other.URL).IsRefused("not a public address")
	s.Call("fetch_page_text", "url", s.URL+"/inward").IsRefused("[web] allow_hosts")
	s.Call("fetch_page_text", "url", s.URL+"/file").IsRefused("only http")
}

func TestAFailedRequestIsPutPlainly(t *testing.T) {
	t.Parallel()
	cases := []struct {
		cause             error
		english, hinglish string
	}{
		{
			cause:   context.DeadlineExceeded,
			english: "a.test did not answer within 15 seconds", hinglish: "a.test ne 15 second tak jawab nahi diya",
		},
		{
			cause:    &net.DNSError{},
			english:  "a.test was not found; check the address and the internet connection",
			hinglish: "a.test nahi mila; address aur internet connection check karo",
		},
		{
			cause:   errors.New("reset"),
			english: "a.test could not be reached: reset", hinglish: "a.test tak nahi pahunch paayi: reset",
		},
	}
	for _, c := range cases {
		err := explain("a.test", &url.Error{Op: "Get", URL: "https://a.test", Err: c.cause})
		hinglish := lang.Explain(err).In(tooltest.Hinglish)
		if err.Error() != c.english || hinglish != c.hinglish {
			t.Errorf("got %q and %q", err, hinglish)
		}
	}
}
