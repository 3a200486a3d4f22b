package reflex

import (
	"cmp"
	"slices"
	"strings"

	"jarvis/internal/base/spoken"
)

// keywords are the words that a command stands or falls by, with how far from each a mishearing may be. After an
// equals sign comes how the word sounds in Hinglish.
var keywords = []struct {
	words string
	reach float64
}{
	{"timer timer=taimar screenshot", 1.25},
	{"alarm volume battery minute seconds awaaz", 1},
	{"paanch pandrah pachees chalees pachaas lagao kholo badhao", 0.75},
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
		if len(command.Calls) > 0 {
			return command, true
		}
	}
	return Command{}, false
}

// nearTexts are the sentence with one word, or two that run together, written as the keyword that it sounds like.
func nearTexts(s spoken.Sentence) (texts []string) {
	for from := range s.Tokens {
		for to := from + 1; to <= min(from+2, len(s.Tokens)); to++ {
			span := s.Tokens[from:to]
			sound := spoken.SoundOf(span)
			for _, k := range keywords {
				for word := range strings.FieldsSeq(k.words) {
					word, said, _ := strings.Cut(word, "=")
					keyword := spoken.SoundOf([]spoken.Token{{Word: cmp.Or(said, word)}})
					isThere := func(t spoken.Token) bool { return strings.HasPrefix(t.Folded, spoken.Fold(word)) || isCount(t) }
					if sound[0] == keyword[0] && keyword.Distance(sound) <= k.reach && !slices.ContainsFunc(span, isThere) {
						texts = append(texts, s.Text[:span[0].Start]+word+s.Text[span[len(span)-1].End:])
					}
				}
			}
		}
	}
	texts = slices.Compact(texts)
	return texts[:min(len(texts), mostMended)]
}
