package llm

import (
	"context"
	"fmt"
	"net/http"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"jarvis/internal/base/loopback"
)

// MayGetKey reports whether a key that is sent to an address stays out of others' sight.
func MayGetKey(address string) bool { return loopback.OrHTTPS(address) }

// options are for a service that is made by itself, since the whole client would pick up OPENAI_API_KEY and send it to this server.
func (e Endpoint) options() ([]option.RequestOption, error) {
	options := []option.RequestOption{option.WithBaseURL(e.base()), option.WithMaxRetries(2)}
	if e.transport != nil {
		options = append(options, option.WithHTTPClient(&http.Client{Transport: e.transport}))
	}
	if e.Key == "" {
		return options, nil
	}
	if !MayGetKey(e.URL) {
		return nil, replies.Say("key_in_sight").Err()
	}
	return append(options, option.WithAPIKey(e.Key)), nil
}

// Models names those that the server has.
func (e Endpoint) Models(ctx context.Context) (names []string, err error) {
	options, err := e.options()
	if err != nil {
		return nil, err
	}
	service := openai.NewModelService(options...)
	page, err := service.List(ctx, option.WithMaxRetries(0))
	if err != nil {
		return nil, fmt.Errorf("the server at %s lists no models: %w", e.URL, err)
	}
	for _, model := range page.Data {
		names = append(names, model.ID)
	}
	return names, nil
}
