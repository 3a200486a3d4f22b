package web

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"time"

	"jarvis/act"
)

const (
	maxBody = 2 << 20
	maxWait = 15 * time.Second
	agent   = "Mozilla/5.0 (compatible; Jarvis voice assistant)"
)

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
	request.Header.Set("User-Agent", agent)
	if form != nil {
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
	return answer{
		status:      response.StatusCode,
		contentType: response.Header.Get("Content-Type"),
		url:         response.Request.URL,
		body:        body[:min(len(body), maxBody)],
		cut:         len(body) > maxBody,
	}, nil
}

// explain words the failure of a request.
func explain(host string, err error) error {
	var refusal *act.Refusal
	var request *url.Error
	switch {
	case errors.As(err, &refusal):
		return refusal
	case errors.Is(err, context.DeadlineExceeded):
		return replies.Say("request.too_slow").Text("host", host).Int("seconds", int(maxWait.Seconds())).Err()
	case errors.As(err, new(*net.DNSError)):
		return replies.Say("request.unknown_host").Text("host", host).Err()
	case errors.As(err, &request):
		err = request.Err
	}
	return replies.Say("request.unreachable").Text("host", host).Because(err).Err()
}
