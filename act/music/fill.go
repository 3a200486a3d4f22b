package music

import (
	"slices"

	"jarvis/internal/ability"
	"jarvis/internal/ability/slot"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
)

// The keys are explained in words.en.toml.
var phrasing = lang.MergeFrom[struct {
	Articles, Around, Playing, Linking slot.Words
	Fields, Decades                    map[string]string
}](texts, "words")

// takeService takes "on Spotify" or "Spotify par".
func takeService(r *ability.Request) string {
	for i, t := range r.Tokens {
		if services[t.Word] == "" {
			continue
		}
		from, to := i, i+1
		if i > 0 && phrasing.Linking.Has(r.Tokens[i-1].Word) {
			from--
		} else if to < len(r.Tokens) && phrasing.Linking.Has(r.Tokens[to].Word) {
			to++
		}
		r.Take(from, to)
		return t.Word
	}
	return ""
}

func fillPlay(r *ability.Request) (ability.Command, bool) {
	p := playParams{Service: takeService(r)}
	runs := r.TakeRuns(phrasing.Playing)
	p.Query = ability.Joined(runs)
	const longest = 12
	tokens := spoken.Tokenise(p.Query).Tokens
	when, _ := spoken.FindWhen(tokens, r.Now())
	isForLater := (when.HasClock() || when.Waits()) &&
		slices.ContainsFunc(tokens, func(t spoken.Token) bool { return phrasing.Linking.Has(t.Word) })
	return ability.Calling("music.play", "play_music", p), len(runs) <= 2 && len(tokens) <= longest && !isForLater
}
