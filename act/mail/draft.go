package mail

import (
	"cmp"
	"context"
	"net/url"
	"strings"

	"jarvis/act"
	"jarvis/internal/ability"
	"jarvis/internal/base/lang"
)

// post is what the tool works with.
type post struct{ kit *ability.Kit }

type params struct {
	To      string `json:"to" min:"0" max:"300"`
	Subject string `json:"subject,omitempty" max:"200"`
	Body    string `json:"body,omitempty" max:"1500"` // Windows takes no longer address
}

func (p post) draft() act.Tool {
	return act.New(act.Spec[params]{
		Name: "draft_mail", Description: "open an email for the user to send", Risk: act.Medium,
		Traits: act.Traits{Does: act.Opens | act.Saves, Tells: true, Named: []string{"to"}},
		Plan:   p.plan,
	})
}

func escaped(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }

func (d params) link(addresses []string) string {
	var to, fields []string
	for _, address := range addresses {
		to = append(to, strings.ReplaceAll(escaped(address), "%40", "@"))
	}
	if d.Subject != "" {
		fields = append(fields, "subject="+escaped(strings.Join(strings.Fields(d.Subject), " ")))
	}
	if d.Body != "" {
		fields = append(fields, "body="+escaped(strings.ReplaceAll(strings.ReplaceAll(d.Body, "\r", ""), "\n", "\r\n")))
	}
	return strings.TrimSuffix("mailto:"+strings.Join(to, ",")+"?"+strings.Join(fields, "&"), "?")
}

func (p post) plan(ctx context.Context, caller *act.Caller, d params) (act.Plan, error) {
	addresses, unknown, err := p.recipients(ctx, caller, d.To)
	if err = cmp.Or(err, act.CheckNoPassword(d.Subject+"\n"+d.Body)); err != nil {
		return act.Plan{}, err
	}
	var said []lang.Phrase
	if addresses == nil {
		said = append(said, replies.Say("opened"))
	} else {
		said = append(said, replies.Say("opened_to").With("to", lang.And(lang.Texts(addresses)...)))
	}
	if unknown != nil {
		said = append(said, replies.Say("no_address").With("names", lang.Or(lang.Texts(unknown)...)))
	}
	return act.Plan{
		Ask: replies.Ask("ask"), Detail: strings.TrimSpace(strings.Join([]string{strings.Join(addresses, ", "), d.Subject, d.Body}, "\n")),
		Run: func(ctx context.Context) (act.Result, error) {
			return act.Result{Reply: lang.Join(" ", said...), Outside: addresses != nil}, p.kit.Open(ctx, d.link(addresses))
		},
	}, nil
}
