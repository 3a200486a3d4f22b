package web

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"

	readability "codeberg.org/readeck/go-readability/v2"
	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"

	"jarvis/act"
)

type fetchParams struct {
	URL  string `json:"url" max:"4000"`
	Page int    `json:"page,omitempty" min:"1" max:"1000000"`
}

func (w *Web) fetch() act.Tool {
	return act.New(act.Spec[fetchParams]{
		Name: "fetch_page_text", Description: "read a web page", Risk: act.Medium,
		Traits: act.Traits{Reads: true, Doing: replies.Say("doing.fetch_page_text")},
		Plan: func(_ context.Context, caller *act.Caller, p fetchParams) (act.Plan, error) {
			address, err := parseAddress(p.URL)
			if err != nil {
				return act.Plan{}, err
			}
			return act.Plan{
				Summary: fmt.Sprintf("Fetch a page from %s?", address.Host), Detail: address.String(), Harmless: w.wasFound(p.URL),
				Run: func(ctx context.Context) (act.Result, error) {
					a, err := ask(ctx, guarded(w.Settings().AllowHosts), address.String(), nil)
					var text string
					if err == nil {
						text, err = a.text()
					}
					if err == nil {
						text, err = caller.Page(text, p.Page)
					}
					return act.Result{Text: text, Say: act.Aloud(text), Outside: true}, err // even a failure quotes the server
				},
			}, nil
		},
	})
}

var blankLines = regexp.MustCompile(`\s*\n\s*\n`)

// text is what a person would read of the answer.
func (a answer) text() (string, error) {
	if a.status/100 != 2 {
		return "", fmt.Errorf("%s answered %d %s", a.url.Host, a.status, http.StatusText(a.status))
	}
	kind, _, _ := strings.Cut(strings.ToLower(cmp.Or(a.contentType, http.DetectContentType(a.body))), ";")
	if !strings.HasPrefix(kind, "text/") && !strings.HasSuffix(kind, "json") && !strings.HasSuffix(kind, "xml") {
		return "", fmt.Errorf("that address holds %.40s, not a page of text", kind)
	}
	decoded, err := charset.NewReader(bytes.NewReader(a.body), a.contentType)
	var text strings.Builder
	if err == nil && strings.Contains(kind, "html") {
		err = a.render(decoded, &text)
	} else if err == nil {
		_, err = io.Copy(&text, decoded)
	}
	readable := strings.Trim(blankLines.ReplaceAllString(text.String(), "\n\n"), " \r\n\t\ufeff")
	if err != nil && len(a.body) > 0 {
		return "", fmt.Errorf("the page could not be read: %w", err)
	} else if readable == "" {
		return "", fmt.Errorf("the page at %s has no text; it may need a browser to run its scripts", a.url.Host)
	}
	if a.cut {
		readable += fmt.Sprintf("\n[the page goes on beyond the limit of %d MB]", maxBody>>20)
	}
	return readable, nil
}

func (a answer) render(page io.Reader, text *strings.Builder) error {
	document, err := html.Parse(page)
	if err != nil {
		return err
	}
	parser := readability.NewParser()
	parser.MaxElemsToParse = 30_000
	article, err := parser.ParseDocument(document, a.url)
	if err != nil || article.Node == nil {
		return err
	}
	text.WriteString(article.Title() + "\n\n")
	return article.RenderText(text)
}
