package web

import (
	"context"

	"jarvis/act"
)

type openParams struct {
	URL string `json:"url" max:"4000"`
}

func (w *Web) open() act.Tool {
	return act.New(act.Spec[openParams]{
		Name: "open_url", Description: "open a web address in the browser", Risk: act.Medium,
		Traits: act.Traits{Does: act.Opens},
		Plan:   w.planOpen,
	})
}

func (w *Web) planOpen(_ context.Context, _ *act.Caller, p openParams) (act.Plan, error) {
	address, err := parseAddress(p.URL)
	if err != nil {
		return act.Plan{}, err
	}
	return act.Plan{
		Ask:    replies.Ask("open.ask").Text("host", address.Host),
		Detail: address.String(),
		Run: func(ctx context.Context) (act.Result, error) {
			if err := w.Open(ctx, address.String()); err != nil {
				return act.Result{}, err
			}
			return act.Result{Reply: replies.Say("open.opening").Text("host", address.Hostname())}, nil
		},
	}, nil
}
