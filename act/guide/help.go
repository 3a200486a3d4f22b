package guide

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"jarvis/act"
	"jarvis/internal/ability"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/listing"
	"jarvis/internal/base/spoken"
)

// topic is one ability's examples in one language, with a few for each command.
type topic struct {
	title    string
	examples []listing.Row // the detail is the intent
	everyday int           // how many of its commands need no window
}

func topics(l *lang.Language) (all []topic) {
	for _, a := range ability.All() {
		files := lang.ReadFrom[ability.Commands](a.Texts, "commands")
		if len(files) == 0 {
			continue
		}
		t := topic{title: files[0].Content.Topic, examples: examplesIn(files[0].Content)}
		t.everyday = len(slices.DeleteFunc(files[0].Content.Command, func(d ability.Definition) bool { return d.Step }))
		for _, file := range files[1:] {
			if own := examplesIn(file.Content); file.Language == l && own != nil {
				t.title, t.examples = cmp.Or(file.Content.Topic, t.title), append(own, t.examples...)
			}
		}
		if t.title != "" && t.examples != nil {
			all = append(all, t)
		}
	}
	return all
}

func examplesIn(c ability.Commands) (rows []listing.Row) {
	for _, d := range c.Command {
		if d.If != "" { // its examples work only at times
			continue
		}
		for _, text := range slices.Sorted(maps.Keys(d.Examples)) {
			rows = append(rows, listing.Row{Text: text, Detail: cmp.Or(d.Intent, d.ID)})
		}
	}
	return rows
}

// Sections has all the examples, for the page.
func Sections(l *lang.Language) (sections []listing.Section) {
	for _, t := range topics(l) {
		sections = append(sections, listing.Section{Title: t.title, Rows: t.examples})
	}
	return sections
}

type helpParams struct {
	Topic string `json:"topic,omitempty" max:"100"`
}

func help(kit *ability.Kit) act.Tool {
	return act.New(act.Spec[helpParams]{
		Name: "help", Description: "what you can do",
		Traits: act.Traits{Reads: true, Answers: true, Subtle: []string{"topic"}},
		Run: func(_ context.Context, p helpParams) (act.Result, error) {
			if p.Topic != "" && p.fitting(lang.English) == nil {
				return act.Result{}, act.Misread(replies.Say("no_topic").Text("topic", p.Topic).Err())
			}
			rest := replies.Say("rest.manual")
			if kit.Settings().Page.Enabled {
				rest = replies.Say("rest.page")
			}
			return act.Result{Reply: lang.Join(" ", p, rest)}, nil
		},
	})
}

func stems(text string) (all []string) {
	for _, t := range spoken.Tokenise(text).Tokens {
		all = append(all, strings.TrimSuffix(t.Word, "s"))
	}
	return all
}

// fitting finds the examples whose intent or heading has the topic, or else those that have it themselves.
func (p helpParams) fitting(l *lang.Language) (examples []string) {
	for _, about := range []func(topic, listing.Row) string{
		func(_ topic, row listing.Row) string { return row.Detail },
		func(t topic, _ listing.Row) string { return t.title },
		func(_ topic, row listing.Row) string { return row.Text },
	} {
		for _, t := range topics(l) {
			for _, row := range t.examples {
				own := stems(strings.ReplaceAll(about(t, row), ".", " "))
				if slices.ContainsFunc(stems(p.Topic), func(word string) bool { return len(word) > 2 && slices.Contains(own, word) }) {
					examples = append(examples, row.Text)
				}
			}
		}
		if examples != nil {
			break
		}
	}
	return examples
}

// In gives a few examples in a language's own words: of the topic, or else of the abilities that have most.
func (p helpParams) In(l *lang.Language) string {
	const mostSaid = 4
	examples := p.fitting(l)
	if examples == nil {
		all := topics(l)
		slices.SortStableFunc(all, func(a, b topic) int { return b.everyday - a.everyday })
		for _, t := range all {
			examples = append(examples, t.examples[len(t.examples)/8].Text)
		}
	}
	var quoted []lang.Phrase
	for _, text := range examples[:min(len(examples), mostSaid)] {
		quoted = append(quoted, lang.Text("“"+strings.TrimRight(text, ".?")+"”"))
	}
	return replies.Say("try").With("examples", lang.Or(quoted...)).In(l)
}
