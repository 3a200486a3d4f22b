package news

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"jarvis/act"
	"jarvis/act/internal/copies"
	"jarvis/internal/ability"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
)

const mostTold = 5

// desk remembers the headlines that were told last. The gate runs one tool at a time, so it needs no lock.
type desk struct {
	kit  *ability.Kit
	told []story
}

func deskOf(kit *ability.Kit) *desk {
	return ability.Shared(kit, func(kit *ability.Kit) *desk { return &desk{kit: kit} })
}

type newsParams struct {
	Topic string `json:"topic,omitempty" max:"100"`
}

type openParams struct {
	Number int `json:"number" min:"-1" max:"100"`
}

func (d *desk) tools() []act.Tool {
	return []act.Tool{
		act.New(act.Spec[newsParams]{
			Name: "get_news", Description: "headlines from the user's feeds",
			Traits: act.Traits{Reads: true, Outside: true, Answers: true, Named: []string{"topic"}, Then: []string{"open_url"}},
			Run:    d.tell,
		}),
		act.New(act.Spec[openParams]{
			Name: "open_headline", Description: "open one of the last headlines; -1 is the last", Risk: act.Medium, UserOnly: true,
			Traits: act.Traits{Does: act.Opens},
			Run:    d.open,
		}),
	}
}

// gather reads all the feeds at once. It fails only if none can be read.
func (d *desk) gather(ctx context.Context) (all []story, caveat lang.Phrase, err error) {
	feeds := d.kit.Settings().News.Feeds
	if len(feeds) == 0 {
		return nil, nil, replies.Say("no_feeds").Err()
	}
	stories, caveats, faults := make([][]story, len(feeds)), make([]lang.Phrase, len(feeds)), make([]error, len(feeds))
	var reading sync.WaitGroup
	for i, address := range feeds {
		reading.Go(func() { stories[i], caveats[i], faults[i] = d.read(ctx, address) })
	}
	reading.Wait()
	if !slices.Contains(faults, nil) {
		return nil, nil, errors.Join(faults...)
	}
	for _, fault := range faults {
		if fault != nil {
			caveats = append(caveats, lang.Sentence(lang.Explain(fault)))
		}
	}
	all = slices.Concat(stories...)
	slices.SortStableFunc(all, func(a, b story) int { return b.at.Compare(a.at) })
	return all, lang.Join(" ", caveats...), nil
}

func (d *desk) read(ctx context.Context, address string) (stories []story, caveat lang.Phrase, err error) {
	source := copies.Source{Dir: d.kit.Home.Copies(), Address: address, Fresh: 10 * time.Minute, Megabytes: 5}
	source.Check = func(data []byte) error {
		_, err := readFeed(data, address)
		return err
	}
	data, caveat, err := source.Read(ctx)
	if err == nil {
		stories, err = readFeed(data, address)
	}
	return stories, caveat, err
}

// stems makes "politics" and "political" one.
func stems(text string) (all []string) {
	const length = 6
	for _, t := range spoken.Tokenise(text).Tokens {
		if word := strings.TrimSuffix(t.Word, "s"); !phrasing.Around.Has(t.Word) {
			all = append(all, word[:min(len(word), length)])
		}
	}
	return all
}

func (d *desk) tell(ctx context.Context, p newsParams) (act.Result, error) {
	all, caveat, err := d.gather(ctx)
	if err != nil {
		return act.Result{}, err
	}
	d.told = nil
	var said []lang.Phrase
	var lines []string
	for _, s := range all {
		own := stems(s.about)
		isOther := slices.ContainsFunc(stems(p.Topic), func(word string) bool { return !slices.Contains(own, word) })
		if isOther || len(d.told) == mostTold || slices.ContainsFunc(d.told, func(old story) bool { return old.title == s.title }) {
			continue
		}
		d.told = append(d.told, s)
		said = append(said, lang.Text(fmt.Sprintf("%d. %s", len(d.told), act.Sentence(s.title))))
		lines = append(lines, fmt.Sprintf("%d. %s %s", len(d.told), s.title, s.link))
	}
	switch {
	case said == nil && p.Topic != "":
		return act.Result{Reply: lang.Join(" ", replies.Say("nothing_on").Text("topic", p.Topic), caveat)}, nil
	case said == nil:
		return act.Result{Reply: lang.Join(" ", replies.Say("nothing"), caveat)}, nil
	}
	text := strings.TrimSpace(strings.Join(append(lines, caveat.In(lang.English)), "\n"))
	said = slices.Concat([]lang.Phrase{replies.Say("headlines")}, said, []lang.Phrase{caveat})
	return act.Result{Reply: lang.Join("\n", said...), Text: text}, nil
}

func (d *desk) open(ctx context.Context, p openParams) (act.Result, error) {
	if p.Number == -1 {
		p.Number = len(d.told)
	}
	switch {
	case d.told == nil:
		return act.Result{}, act.Misread(replies.Say("none_told").Err())
	case p.Number < 1 || p.Number > len(d.told):
		return act.Result{}, replies.Say("no_such").Int("headlines", len(d.told)).Err()
	}
	link, err := url.Parse(d.told[p.Number-1].link)
	if err != nil || link.Host == "" {
		return act.Result{}, replies.Say("no_link").Err()
	}
	return act.Result{Reply: replies.Say("opening").Text("host", link.Hostname()), Outside: true}, d.kit.Open(ctx, link.String())
}
