package web

import (
	"context"
	"net/url"

	"jarvis/act"
	"jarvis/internal/base/lang"
)

type fetchParams struct {
	URL  string `json:"url" max:"4000"`
	Page int    `json:"page,omitempty" min:"1" max:"1000000"`
}

func (w *Web) fetch() act.Tool {
	return act.New(act.Spec[fetchParams]{
		Name: "fetch_page_text", Description: "read a web page", Risk: act.Medium,
		Traits: act.Traits{Reads: true, Outside: true, Doing: replies.Say("doing.fetch_page_text")},
		Plan:   w.planFetch,
	})
}

func (w *Web) planFetch(_ context.Context, caller *act.Caller, p fetchParams) (act.Plan, error) {
	address, err := parseAddress(p.URL)
	if err != nil {
		return act.Plan{}, err
	}
	return act.Plan{
		Ask:      replies.Ask("fetch.ask").Text("host", address.Host),
		Detail:   address.String(),
		Harmless: w.wasFound(p.URL),
		Run: func(ctx context.Context) (act.Result, error) {
			text, err := w.readPage(ctx, caller, address, p.Page)
			if err != nil {
				return act.Result{Outside: true}, err // even a failure quotes the server
			}
			return act.Result{Text: text, Reply: lang.Text(act.Aloud(text))}, nil
		},
	}, nil
}

func (w *Web) readPage(ctx context.Context, caller *act.Caller, address *url.URL, page int) (string, error) {
	a, err := ask(ctx, guarded(w.Settings().AllowHosts), address.String(), nil)
	if err != nil {
		return "", err
	}
	text, err := a.text()
	if err != nil {
		return "", err
	}
	return caller.Page(text, page)
}
