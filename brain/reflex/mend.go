package reflex

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"jarvis/internal/ability"
	"jarvis/internal/ability/slot"
	"jarvis/internal/base/spoken"
)

// keyword is a word that a command stands or falls by.
type keyword struct {
	word  string
	said  string  // how it sounds
	reach float64 // how far from that a mishearing may be
}

// keywords has those of the widest reach first.
var keywords = sync.OnceValue(func() (all []keyword) {
	for _, file := range ability.AllCommands() {
		for _, written := range slices.Sorted(maps.Keys(file.Content.Keywords)) {
			word, said, _ := strings.Cut(written, "=")
			all = append(all, keyword{word: word, said: cmp.Or(said, word), reach: file.Content.Keywords[written]})
		}
	}
	slices.SortStableFunc(all, func(a, b keyword) int { return cmp.Compare(b.reach, a.reach) })
	return all
})

// misheardAs reports whether the tokens sound like the keyword, and are neither it nor a number.
func (k keyword) misheardAs(span []spoken.Token) bool {
	sound, own := spoken.SoundOf(span), spoken.SoundOf([]spoken.Token{{Word: k.said}})
	isThere := func(t spoken.Token) bool { return strings.HasPrefix(t.Folded, spoken.Fold(k.word)) || slot.IsCount(t) }
	return sound[0] == own[0] && own.Distance(sound) <= k.reach && !slices.ContainsFunc(span, isThere)
}

// mostMended bounds the words that are tried in one sentence.
const mostMended = 3

// mend takes a short sentence that is a template but for one or two misheard keywords, such as "set a time of four minutes".
func (r reading) mend(s spoken.Sentence, left int) (Command, bool) {
	if left == 0 || len(s.Tokens) < 3 || len(s.Tokens) > 9 {
		return Command{}, false
	}
	for _, text := range nearTexts(s) {
		mended := spoken.Tokenise(text)
		command, understood := r.template(mended)
		if !understood {
			command, _ = r.mend(mended, left-1)
		}
		if len(command.Calls) > 0 && !traitsOf(command.Intent).Exact && !r.isSureOfAnother(s, command.Intent) {
			return command, true
		}
	}
	return Command{}, false
}

// isSureOfAnother reports whether the classifier knows the sentence as it stands for a request about something else.
func (r reading) isSureOfAnother(s spoken.Sentence, intent string) bool {
	guess := r.guess(r.Plain(s.Text))
	return guess.Sure && guess.Intent != unknown && thingOf(guess.Intent) != thingOf(intent)
}

// leansToAnother reports whether the classifier finds that likelier than not.
func (r reading) leansToAnother(s spoken.Sentence, intent string) bool {
	guess := r.guess(r.Plain(s.Text))
	return guess.Probability > 0.5 && guess.Intent != unknown && thingOf(guess.Intent) != thingOf(intent)
}

// unknown is the classifier's class for all that it has no other for.
const unknown = "other"

// nearTexts are the sentence with one word, or two that run together, written as the keyword that it sounds like.
func nearTexts(s spoken.Sentence) (texts []string) {
	for from := range s.Tokens {
		for to := from + 1; to <= min(from+2, len(s.Tokens)); to++ {
			span := s.Tokens[from:to]
			for _, k := range keywords() {
				if k.misheardAs(span) {
					texts = append(texts, s.Text[:span[0].Start]+k.word+s.Text[span[len(span)-1].End:])
				}
			}
		}
	}
	texts = slices.Compact(texts)
	return texts[:min(len(texts), mostMended)]
}
