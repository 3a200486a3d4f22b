package llm

import (
	"context"
	"slices"
	"strconv"
	"time"

	"jarvis/internal/base/lang"
)

// A server may have to load its model before it answers.
const listTimeout, checkTimeout = 5 * time.Second, 2 * time.Minute

// ServerModels names the models of the outside server.
func (p *Provider) ServerModels(ctx context.Context) ([]string, error) {
	s := p.settings().Model
	if !s.IsOutside() {
		return nil, replies.Say("no_server").Err()
	}
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	return outside(s).Models(ctx)
}

// CheckServer sends the outside server a short request, with the key and the model's name. If the settings name no
// model, it takes the first that the server lists. It returns the name that it has tried, and that list.
func (p *Provider) CheckServer(ctx context.Context) (tried string, listed []string, err error) {
	const fewTokens, mostNamed = 16, 8
	s := p.settings().Model
	if !s.IsOutside() {
		return "", nil, replies.Say("no_server").Err()
	}
	listed, _ = p.ServerModels(ctx) // not every server has a list, and the request meets any other fault again
	if s.Name == "" && len(listed) > 0 {
		s.Name = listed[0]
	}
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	_, err = outside(s).Chat(ctx, Request{Messages: []Message{{Role: User, Content: "Say OK."}}, MaxTokens: fewTokens})
	if err != nil && len(listed) > 0 && !slices.Contains(listed, s.Name) {
		err = replies.Say("no_such_model").Text("name", strconv.Quote(s.Name)).With("models", lang.Some(lang.Texts(listed), mostNamed)).Err()
	}
	return s.Name, listed, err
}
