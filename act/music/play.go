package music

import (
	"context"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jarvis/act"
	"jarvis/act/internal/index"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
)

type playParams struct {
	Query   string `json:"query" min:"0" max:"200"`
	Service string `json:"service,omitempty" enum:"spotify,youtube,pandora,soundcloud,deezer"`
}

func (l *library) play() act.Tool {
	return act.New(act.Spec[playParams]{
		Name: "play_music", Description: "play an artist, album, song, genre or playlist", Risk: act.Medium,
		Traits: act.Traits{Does: act.Opens | act.Sets, Tells: true},
		Plan:   l.planPlay,
	})
}

var services = map[string]string{
	"spotify":    "https://open.spotify.com/search/%s",
	"youtube":    "https://www.youtube.com/results?search_query=%s",
	"pandora":    "https://www.pandora.com/search/%s/all",
	"soundcloud": "https://soundcloud.com/search?q=%s",
	"deezer":     "https://www.deezer.com/search/%s",
}

func (l *library) planPlay(ctx context.Context, _ *act.Caller, p playParams) (act.Plan, error) {
	if p.Service != "" {
		return l.planSearch(services[p.Service], p.Query), nil
	}
	var c choice
	isWhole, err := l.index.Search(ctx, func() (_ bool, err error) {
		c, err = l.choose(ctx, p.Query)
		if len(c.files) > 0 && isGone(c.files[0]) {
			c.files = slices.DeleteFunc(c.files, isGone)
		}
		return len(c.files) > 0, err
	})
	own := l.kit.Settings().Music.SearchURL
	switch {
	case err != nil:
		return act.Plan{}, err
	case len(c.files) > 0:
		return act.Plan{
			Ask: replies.Ask("ask").With("what", c.named()),
			Run: func(ctx context.Context) (act.Result, error) {
				return act.Result{Reply: replies.Say("playing").With("what", c.named()), Outside: true}, l.start(ctx, c.files)
			},
		}, nil
	case !isWhole:
		return act.Plan{}, replies.Say("still_reading").Err()
	case bare(p.Query).name == "" && len(spoken.Tokenise(p.Query).Tokens) < 3:
		return act.Plan{}, replies.Say("no_music").Text("folder", l.root()).Err()
	case own == "":
		return act.Plan{}, replies.Say("not_found").Text("query", p.Query).Err()
	}
	plan := l.planSearch(own, p.Query)
	plan.Ask, plan.Confirm = replies.Ask("offer").Text("query", p.Query).Text("host", hostOf(own)), true
	return plan, nil
}

func isGone(e index.Entry) bool {
	_, err := os.Stat(e.Path)
	return err != nil
}

func (c choice) named() lang.Phrase {
	switch by := act.Shorten(c.files[0].Fields[artist], 100); {
	case c.field == order:
		return replies.Say("yours")
	case (c.field == title || c.field == album) && by != "":
		return replies.Say("by").Text("name", act.Shorten(c.name, 100)).Text("artist", by)
	}
	return lang.Text(act.Shorten(c.name, 100))
}

// start hands the player one file, or a queue. That lies in the Music folder, since a sandboxed player can read no other.
func (l *library) start(ctx context.Context, files []index.Entry) error {
	if len(files) == 1 {
		return l.kit.Open(ctx, files[0].Path)
	}
	lines := []string{"#EXTM3U"}
	for _, e := range files {
		if !strings.ContainsAny(e.Path, "\r\n") {
			lines = append(lines, e.Path)
		}
	}
	var err error
	for _, dir := range []string{l.root(), l.kit.Home.Copies()} { // the first may be read-only
		queue := filepath.Join(dir, queueName)
		_ = os.Remove(queue) // it might be a link
		if err = os.WriteFile(queue, []byte(strings.Join(lines, "\n")+"\n"), 0o644); err == nil {
			return l.kit.Open(ctx, queue)
		}
	}
	return err
}

func hostOf(search string) string {
	address, err := url.Parse(strings.ReplaceAll(search, "%s", ""))
	if err != nil {
		return ""
	}
	return strings.TrimPrefix(address.Hostname(), "www.")
}

func (l *library) planSearch(search, query string) act.Plan {
	if !strings.Contains(search, "%s") {
		search += "%s"
	}
	address := strings.ReplaceAll(search, "%s", strings.ReplaceAll(url.QueryEscape(query), "+", "%20"))
	return act.Plan{
		Ask: replies.Ask("ask_search").Text("query", query).Text("host", hostOf(search)), Detail: address,
		Run: func(ctx context.Context) (act.Result, error) {
			return act.Result{Reply: replies.Say("searching").Text("query", query).Text("host", hostOf(search))}, l.kit.Open(ctx, address)
		},
	}
}
