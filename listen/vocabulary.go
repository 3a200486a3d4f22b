package listen

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"jarvis/internal/base/heard"
	"jarvis/internal/base/spoken"
)

// The sizes of the English vocabulary that Engines.Words is asked for.
const commonWords, knownWords = 6000, 30000

// Vocabulary is what this user says and a model is unlikely to spell.
type Vocabulary struct {
	Terms   []string // anywhere in a sentence
	Apps    []string // where a sentence opens or closes one
	Phrases []string // whole sentences
	Known   []string // the words of the built-in commands, such as "unmute"
}

// corrected puts each reading of a request right by the whole vocabulary.
func (l *Listener) corrected(ctx context.Context, speech heard.Speech) heard.Speech {
	if len(speech.Words) == 0 {
		return speech
	}
	v := l.settings().Vocabulary()
	return speech.Each(ctx, func(ctx context.Context, words heard.Words) heard.Words { return l.correct(ctx, v, words) })
}

func (l *Listener) correct(ctx context.Context, v Vocabulary, words heard.Words) heard.Words {
	doubted, names, isCommon := spoken.Set{}, spoken.Set{}, l.models.Words(ctx, commonWords)
	for i, word := range words {
		plain := spoken.Joined(spoken.Tokenise(word.Text).Tokens)
		doubted[plain] = word.Probability < likely
		names[plain] = i > 0 && strings.IndexFunc(word.Text, unicode.IsUpper) == 0 && !strings.ContainsAny(words[i-1].Text, ".?!")
	}
	return words.Rewritten(v.correct(words.Text(), func(word string) trust {
		switch {
		case doubted[word] && !isCommon(word):
			return guessed
		case doubted[word] || !isCommon(word) || names[word]:
			return uncertain
		}
		return meant
	}))
}

// trust is how far a word is taken to be what was said.
type trust int

const (
	guessed   trust = iota // it is rare, and the recogniser doubts it
	uncertain              // one of the two; or it is a name, of which there are many spellings
	meant
)

// correct writes whatever sounds like an entry as that entry.
func (v Vocabulary) correct(text string, trustIn func(word string) trust) string {
	tokens := spoken.Tokenise(text).Tokens
	whole := spoken.SoundOf(tokens)
	phrase, distance := nearest(whole, sounds(v.Phrases))
	hasGuess := slices.ContainsFunc(tokens, func(t spoken.Token) bool { return trustIn(t.Word) == guessed })
	if (distance < 1 && distance <= float64(len(whole))/10) || (hasGuess && distance <= min(1.5, float64(len(whole))/6)) {
		return phrase.text
	}
	entries := sounds(v.Terms)
	isAppVerb := func(t spoken.Token) bool { return slices.Contains(listening.AppVerbs.Items, t.Word) }
	if slices.ContainsFunc(tokens, isAppVerb) && len(tokens) <= 7 {
		for _, app := range sounds(v.Apps) {
			app.expected = true
			entries = append(entries, app)
		}
	}
	var out strings.Builder
	done := 0
	for from := 0; from < len(tokens) && len(entries) > 0; from++ {
		if term, n := termAt(tokens[from:], entries, trustIn); n > 0 {
			out.WriteString(text[done:tokens[from].Start] + term)
			from += n - 1
			done = tokens[from].End
		}
	}
	return out.String() + text[done:]
}

type entry struct {
	text     string
	sound    spoken.Sound
	expected bool // the sentence asks for one of its kind
}

func sounds(texts []string) (entries []entry) {
	for _, text := range texts {
		if sound := spoken.SoundOf(spoken.Tokenise(text).Tokens); len(sound) > 0 {
			entries = append(entries, entry{text: text, sound: sound})
		}
	}
	return entries
}

func nearest(sound spoken.Sound, entries []entry) (found entry, distance float64) {
	distance = 100
	for _, e := range entries {
		lengths := len(e.sound) - len(sound)
		if lengths > 3 || lengths < -3 {
			continue
		}
		if d := e.sound.Distance(sound); d < distance {
			found, distance = e, d
		}
	}
	return found, distance
}

// termAt finds the entry that the first few tokens sound like.
func termAt(tokens []spoken.Token, entries []entry, trustIn func(string) trust) (term string, length int) {
	best, least := 100.0, meant
	for n := 1; n <= min(4, len(tokens)); n++ {
		sound := spoken.SoundOf(tokens[:n])
		found, distance := nearest(sound, entries)
		least = min(least, trustIn(tokens[n-1].Word))
		if distance > found.reach(least, n, len(sound)) || distance >= best {
			continue
		}
		// A span that is nearer without its first word has swallowed a neighbour.
		_, without := nearest(spoken.SoundOf(tokens[1:n]), entries)
		if n == 1 || without > distance {
			term, length, best = found.text, n, distance
		}
	}
	return term, length
}

// reach is how far from an entry some words may sound and still be it. Common words are most often meant as they are: one
// alone stays, and several must sound much like the entry.
func (e entry) reach(least trust, words, sounds int) float64 {
	switch {
	case least == guessed && words == 1:
		return min(1.5, float64(sounds-1)/4)
	case e.expected && words > 1:
		return min(1.5, float64(sounds-2)/4)
	case least != meant:
		return min(1.5, float64(sounds-2)/5)
	case words > 1:
		return min(0.75, float64(sounds-3)/5)
	}
	return -1
}

func (v Vocabulary) words() spoken.Set {
	return spoken.Words(spoken.Joined(spoken.Tokenise(strings.Join(slices.Concat(v.Terms, v.Apps, v.Phrases, v.Known), " ")).Tokens))
}
