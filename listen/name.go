package listen

import (
	"slices"
	"strings"

	"jarvis/internal/base/spoken"
)

// Name is what the assistant is called.
type Name string

func (n Name) phrases() []string {
	name := strings.Join(strings.Fields(string(n)), " ")
	lower := []rune(strings.ToLower(name))
	spellings := slices.Compact([]string{name, strings.ToUpper(string(lower[:1])) + string(lower[1:]), string(lower)})
	return slices.Concat(spellings, []string{"Hey " + spellings[0], "Hey, " + spellings[0], "Okay " + spellings[0], "Okay, " + spellings[0]})
}

// match is the run of words at the start of a text that sounds most like the name.
type match struct {
	words    []spoken.Token
	distance float64 // for each sound of the name
	rest     string
}

func (n Name) find(text string) match {
	s, name := spoken.Tokenise(text), spoken.Tokenise(string(n)).Tokens
	sound, best := spoken.SoundOf(name), match{distance: 1, rest: text}
	for from := 0; from < min(2, len(s.Tokens)); from++ {
		if from == 1 && !mayGreet(s.Tokens[0].Word) {
			break
		}
		for to := from + 1; to <= min(len(s.Tokens), from+len(name)+2); to++ {
			d := sound.Distance(spoken.SoundOf(s.Tokens[from:to])) / float64(max(1, len(sound)))
			if d < best.distance {
				best = match{words: s.Tokens[from:to], distance: d, rest: strings.TrimLeft(text[s.Tokens[to-1].End:], " ,.;:!?-–—")}
			}
		}
	}
	return best
}

// mayGreet also takes a word of one syllable that may be a misheard "hey".
func mayGreet(word string) bool {
	return slices.Contains(listening.Greetings.Items, word) || (len(word) <= 4 && strings.ContainsRune("hae", rune(word[0])))
}

// Cut returns what follows the name, if the text plainly begins with it.
func (n Name) Cut(text string) (rest string, found bool) {
	for m := n.find(text); m.distance <= 0.13; m = n.find(text) {
		text, found = m.rest, true
	}
	return text, found
}

func (n Name) cut(text string) string {
	rest, _ := n.Cut(text)
	return rest
}

// after returns what follows the name in speech that is known to begin with it, however that was misheard.
func (n Name) after(text string) string {
	if m := n.find(text); m.distance <= 0.55 {
		text = m.rest
	}
	return n.cut(text)
}

// allows reports whether a transcript could be a mishearing of the name. Other words of the language are not, and
// neither is one that has neither the name's first sound nor its last.
func (n Name) allows(text string, isWord func(string) bool) bool {
	m := n.find(text)
	if m.distance <= 0.1 {
		return true
	}
	if m.distance > 0.45 || !slices.ContainsFunc(m.words, func(t spoken.Token) bool { return !isWord(t.Word) }) {
		return m.distance <= 0.25 && len(m.words) > 1 && m.rest == "" // "job is", and nothing more, is no sentence
	}
	return n.sharesAnEnd(m)
}

func (n Name) sharesAnEnd(m match) bool {
	name, heard := spoken.SoundOf(spoken.Tokenise(string(n)).Tokens), spoken.SoundOf(m.words)
	return name[:1].Distance(heard[:1]) <= 0.5 || name[len(name)-1] == heard[len(heard)-1]
}
