package news

import (
	"jarvis/internal/ability"
	"jarvis/internal/ability/slot"
	"jarvis/internal/base/lang"
)

// The keys are explained in words.en.toml.
var phrasing = lang.MergeFrom[struct {
	Nouns, Around slot.Words
	Places        map[string]int
}](texts, "words")

func fill(r *ability.Request) (ability.Command, bool) {
	if from, to := r.Find(ability.Name); r.ID == "news.open" {
		r.Take(from, to)
		return ability.Calling("news.get", "open_headline", openParams{Number: phrasing.Places[r.Tokens[from].Word]}), true
	}
	r.TakeWords(phrasing.Nouns)
	runs := r.TakeRuns(phrasing.Around)
	const longestTopic = 4
	topic := ability.Joined(runs)
	return ability.Calling("news.get", "get_news", newsParams{Topic: topic}), len(stems(topic)) <= longestTopic && !r.IsHedged(runs)
}
