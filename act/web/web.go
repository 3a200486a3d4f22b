// Package web has the tools that search, read pages and get the weather.
package web

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"time"

	"jarvis/act"
	"jarvis/internal/base/config"
)

const (
	maxBody = 2 << 20
	maxWait = 15 * time.Second
	agent   = "Mozilla/5.0 (compatible; Jarvis voice assistant)"
)

// Web is what these tools work with. The gate runs one tool at a time, so it needs no lock.
type Web struct {
	Settings func() config.Web
	Open     func(ctx context.Context, target string) error

	links []string // the latest that a search returned
}

// Tools returns the family.
func (w *Web) Tools() []act.Tool { return []act.Tool{w.search(), w.open(), w.fetch(), w.weather()} }

type openParams struct {
	URL string `json:"url" max:"4000"`
}

func (w *Web) open() act.Tool {
	return act.New(act.Spec[openParams]{
		Name: "open_url", Description: "open a web address in the browser", Risk: act.Medium,
		Traits: act.Traits{Does: act.Opens},
		Plan: func(_ context.Context, _ *act.Caller, p openParams) (act.Plan, error) {
			address, err := parseAddress(p.URL)
			if err != nil {
				return act.Plan{}, err
			}
			return act.Plan{Summary: fmt.Sprintf("Open %s in the browser?", address.Host), Detail: address.String(), Run: func(ctx context.Context) (act.Result, error) {
				if err := w.Open(ctx, address.String()); err != nil {
					return act.Result{}, err
				}
				return act.Result{Text: "Opening " + address.Hostname() + "."}, nil
			}}, nil
		},
	})
}

func (w *Web) wasFound(link string) bool { return slices.Contains(w.links, link) }

// answer is a response, read up to maxBody.
type answer struct {
	status      int
	contentType string
	url         *url.URL // after redirects
	body        []byte
	cut         bool
}

// ask makes one request within maxWait. With a form it is a POST.
func ask(ctx context.Context, client *http.Client, address string, form io.Reader) (answer, error) {
	ctx, cancel := context.WithTimeout(ctx, maxWait)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, form)
	if err != nil {
		return answer{}, err
	}
	if request.Header.Set("User-Agent", agent); form != nil {
		request.Method = http.MethodPost
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	response, err := client.Do(request)
	if err != nil {
		return answer{}, explain(request.URL.Host, err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxBody+1))
	if err != nil {
		return answer{}, explain(request.URL.Host, err)
	}
	return answer{response.StatusCode, response.Header.Get("Content-Type"), response.Request.URL, body[:min(len(body), maxBody)], len(body) > maxBody}, nil
}

func explain(host string, err error) error {
	var refusal *act.Refusal
	var request *url.Error
	switch {
	case errors.As(err, &refusal):
		return refusal
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("%s did not answer within %v seconds", host, maxWait.Seconds())
	case errors.As(err, new(*net.DNSError)):
		return fmt.Errorf("%s was not found; check the address and the internet connection", host)
	case errors.As(err, &request):
		err = request.Err
	}
	return fmt.Errorf("%s could not be reached: %w", host, err)
}
