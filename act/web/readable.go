package web

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"

	readability "codeberg.org/readeck/go-readability/v2"
	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"
)

// maxElements bounds the work on one page.
const maxElements = 30_000

var blankLines = regexp.MustCompile(`\s*\n\s*\n`)

// text is what a person would read of the answer.
func (a answer) text() (string, error) {
	if a.status/100 != 2 {
		return "", replies.Say("fetch.status").Text("host", a.url.Host).Int("status", a.status).Text("reason", http.StatusText(a.status)).Err()
	}
	kind := a.kind()
	if !isText(kind) {
		return "", replies.Say("fetch.not_text").Text("kind", fmt.Sprintf("%.40s", kind)).Err()
	}
	text, err := a.decode(kind)
	if err != nil && len(a.body) > 0 {
		return "", replies.Say("fetch.unreadable").Because(err).Err()
	}
	text = blankLines.ReplaceAllString(text, "\n\n")
	text = strings.Trim(text, " \r\n\t\ufeff")
	if text == "" {
		return "", replies.Say("fetch.no_text").Text("host", a.url.Host).Err()
	}
	if a.cut {
		text += fmt.Sprintf("\n[the page goes on beyond the limit of %d MB]", maxBody>>20)
	}
	return text, nil
}

// kind is the answer's media type, without its parameters.
func (a answer) kind() string {
	contentType := cmp.Or(a.contentType, http.DetectContentType(a.body))
	kind, _, _ := strings.Cut(strings.ToLower(contentType), ";")
	return kind
}

func isText(kind string) bool {
	return strings.HasPrefix(kind, "text/") || strings.HasSuffix(kind, "json") || strings.HasSuffix(kind, "xml")
}

// decode gives the body in UTF-8, and of a web page only its article.
func (a answer) decode(kind string) (string, error) {
	body, err := charset.NewReader(bytes.NewReader(a.body), a.contentType)
	if err != nil {
		return "", err
	}
	if strings.Contains(kind, "html") {
		return a.article(body)
	}
	text, err := io.ReadAll(body)
	return string(text), err
}

func (a answer) article(page io.Reader) (string, error) {
	document, err := html.Parse(page)
	if err != nil {
		return "", err
	}
	parser := readability.NewParser()
	parser.MaxElemsToParse = maxElements
	article, err := parser.ParseDocument(document, a.url)
	if err != nil || article.Node == nil {
		return "", err
	}
	var text strings.Builder
	text.WriteString(article.Title() + "\n\n")
	err = article.RenderText(&text)
	return text.String(), err
}
