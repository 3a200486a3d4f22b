package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// request asks for the bytes from offset on. A hub states a large file's hash on the redirect, not on the final answer.
func request(ctx context.Context, f File, offset int64) (*http.Response, string, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, f.URL, nil)
	if err != nil {
		return nil, "", err
	}
	req.Header.Set("Accept-Encoding", "identity")
	if offset > 0 {
		req.Header.Set("Range", fmt.Sprintf("bytes=%d-", offset))
	}
	if f.Token != "" {
		req.Header.Set("Authorization", "Bearer "+f.Token)
	}
	var linked string
	client := http.Client{CheckRedirect: func(next *http.Request, via []*http.Request) error {
		linked = cmp.Or(linked, next.Response.Header.Get("X-Linked-Etag"))
		if next.URL.Host != req.URL.Host {
			next.Header.Del("Authorization") // net/http would keep it for subdomains and other ports
		}
		if len(via) > 10 {
			return errors.New("too many redirects")
		}
		return nil
	}}
	resp, err := client.Do(req)
	if err != nil {
		return nil, "", err
	}
	return resp, strings.Trim(cmp.Or(linked, resp.Header.Get("ETag")), `W/"`), nil
}

var rateLimitWait = regexp.MustCompile(`\bt=(\d+)`)

func askedWait(h http.Header) time.Duration {
	match := rateLimitWait.FindStringSubmatch(h.Get("RateLimit"))
	if match == nil {
		return 0
	}
	seconds, _ := strconv.Atoi(match[1])
	return time.Duration(min(seconds, 300)) * time.Second
}
