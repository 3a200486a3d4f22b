package listen

import (
	"slices"
	"strings"

	"jarvis/internal/spoken"
)

// The sizes of the English vocabulary that Engines.Words is asked for.
const commonWords, knownWords = 6000, 30000

// Vocabulary is what this user says and a model is unlikely to spell.
type Vocabulary struct {
	Terms   []string // anywhere in a sentence
	Apps    []string // where a sentence opens or closes one
	Phrases []string // whole sentences
}

var appVerbs = strings.Fields("open launch start close quit focus switch kholo khol band chalao")

// correct writes whatever sounds like an entry as that entry.
func (v Vocabulary) correct(text string, isCommon func(word string) bool) string {
	tokens := spoken.Tokenise(text).Tokens
	whole := spoken.SoundOf(tokens)
	if phrase, distance := nearest(whole, sounds(v.Phrases)); distance < 1 && distance <= float64(len(whole))/10 {
		return phrase
	}
	terms := v.Terms
	if slices.ContainsFunc(tokens, func(t spoken.Token) bool { return slices.Contains(appVerbs, t.Word) }) && len(tokens) <= 7 {
		terms = slices.Concat(terms, v.Apps)
	}
	entries := sounds(terms)
	var out strings.Builder
	done := 0
	for from := 0; from < len(tokens) && len(entries) > 0; from++ {
		if term, n := termAt(tokens[from:], entries, isCommon); n > 0 {
			out.WriteString(text[done:tokens[from].Start] + term)
			from += n - 1
			done = tokens[from].End
		}
	}
	return out.String() + text[done:]
}

type entry struct {
	text  string
	sound spoken.Sound
}

func sounds(texts []string) (entries []entry) {
	for _, text := range texts {
		if sound := spoken.SoundOf(spoken.Tokenise(text).Tokens); len(sound) > 0 {
			entries = append(entries, entry{text, sound})
		}
	}
	return entries
}

func nearest(sound spoken.Sound, entries []entry) (text string, distance float64) {
	distance = 100
	for _, e := range entries {
		if lengths := len(e.sound) - len(sound); lengths > 3 || lengths < -3 {
			continue
		} else if d := e.sound.Distance(sound); d < distance {
			text, distance = e.text, d
		}
	}
	return text, distance
}

// termAt finds the entry that the first few tokens sound like. Common words are most often meant as they are: one alone
// stays, and several must sound just like the entry.
func termAt(tokens []spoken.Token, entries []entry, isCommon func(string) bool) (term string, length int) {
	best := 100.0
	for n := 1; n <= min(4, len(tokens)); n++ {
		sound := spoken.SoundOf(tokens[:n])
		text, distance := nearest(sound, entries)
		if distance > min(1.5, float64(len(sound)-2)/5) || distance >= best {
			continue
		}
		// A span that is nearer without its first word has swallowed a neighbour.
		if _, without := nearest(spoken.SoundOf(tokens[1:n]), entries); n > 1 && without <= distance {
			continue
		}
		if slices.ContainsFunc(tokens[:n], func(t spoken.Token) bool { return !isCommon(t.Word) }) || (n > 1 && distance <= 0.25) {
			term, length, best = text, n, distance
		}
	}
	return term, length
}
