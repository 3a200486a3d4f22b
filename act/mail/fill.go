package mail

import (
	"strings"

	"jarvis/act"
	"jarvis/internal/ability"
	"jarvis/internal/ability/slot"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
)

// The keys are explained in words.en.toml.
var phrasing = lang.MergeFrom[struct {
	Owners, Around, Subject, Body, Before, Reported slot.Words
	Alike                                           map[string]string
}](texts, "words")

// takeAfter takes all that follows one of some words, as it was said.
func takeAfter(r *ability.Request, openers slot.Words) string {
	left := r.Left()
	from := openers.Index(left)
	if from < 1 {
		return ""
	}
	to := from
	for to < len(left) && !r.Words[to].Taken {
		to++
	}
	start := from + openers.Leading(left[from:to])
	for from > 0 && phrasing.Before.Has(left[from-1].Word) {
		from--
	}
	if r.Take(from, to); start == to {
		return ""
	}
	return strings.TrimSpace(r.Between(start, to))
}

func fill(r *ability.Request) (ability.Command, bool) {
	var p params
	if p.Body = takeAfter(r, phrasing.Body); p.Body != "" {
		p.Body = act.Sentence(p.Body)
	}
	if p.Subject = takeAfter(r, phrasing.Subject); p.Subject != "" {
		p.Subject = strings.TrimSuffix(act.Sentence(p.Subject), ".")
	}
	isReported := phrasing.Reported.In(r.Left())
	for i := range r.Words {
		r.Words[i].Role = ability.NoRole
		r.Words[i].Frames = r.Words[i].Frames && !phrasing.Owners.Has(r.Tokens[i].Word)
	}
	runs := r.TakeRuns(phrasing.Around)
	p.To = ability.Joined(runs)
	const longestName = 3
	for _, name := range betweenNames.Split(p.To, -1) {
		if addressIn(name) == "" && len(spoken.Tokenise(name).Tokens) > longestName {
			return ability.Command{}, false
		}
	}
	return ability.Calling("mail.draft", "draft_mail", p), len(runs) <= 1 && !isReported && !r.IsHedged(runs)
}
