package listen

import (
	"context"
	"strings"
	"sync"
	"time"
	"unicode"

	"jarvis/internal/base/audio"
	"jarvis/internal/base/heard"
	"jarvis/internal/base/spoken"
)

// A recogniser of many languages has little to tell them by in a word or two, and may write "Alexa" as "Алекса".

const (
	// shortSound is the most that an everyday command takes, with its lead and trail.
	shortSound = 4 * time.Second
	// aSentence is the number of words from which their language is taken to be the speaker's.
	aSentence = 4
	// Two readings this unlike are of the same sounds: those of a sentence, and those of fewer words.
	sameSentence, sameWords = 0.3, 0.5
	// plausible is the log-probability, for each word and one more, from which the first recogniser bears a reading out.
	plausible = -3.0
)

// inEnglish returns the second opinion on short speech whose first reading is empty or foreign, if that is the same
// sounds as English. It returns nil for a translation, and for words that were made up for a noise.
func (l *reader) inEnglish(ctx context.Context, first Recogniser, sound []float32, speech heard.Speech) (english heard.Words) {
	if l.isEnglish(ctx, speech.Words) {
		l.noteLanguage(speech.Words, false)
		return nil
	}
	defer func() { l.noteLanguage(speech.Words, english == nil) }()
	if len(sound) > audio.Count(shortSound) || (l.foreign.Load() && len(speech.Words) > 0) {
		return nil
	}
	second := speech.SecondOpinion(ctx)
	if len(second) == 0 {
		return nil
	}
	if len(speech.Words) == 0 {
		odds, err := first.Weigh(ctx, sound, []heard.Answer{{second.Text()}})
		if err != nil || odds[0] < plausible*float64(len(second)+1) || second.Least() < aGuess {
			return nil
		}
		return second
	}
	if !l.isRespelling(ctx, speech.Words, second) {
		return nil
	}
	return second
}

// isRespelling reports whether an English reading is of the same sounds as a foreign one, and to be preferred.
func (l *Listener) isRespelling(ctx context.Context, foreign, english heard.Words) bool {
	unlike := spoken.Unlikeness(foreign.Text(), english.Text())
	switch {
	case unlike > sameWords || (unlike > sameSentence && len(foreign) >= aSentence):
		return false
	case !isLatin(foreign.Text()):
		return len(english) <= len(foreign)+1
	case len(foreign) > 1 && foreign.Least() >= certain: // "Guten Morgen" sounds much like its translation
		return false
	}
	return len(english) <= len(foreign) && l.strangeShare(ctx, english.Text(), commonWords) == 0 // or a rare name would be spoilt
}

func (l *reader) noteLanguage(words heard.Words, foreign bool) {
	if len(words) >= aSentence {
		l.foreign.Store(foreign)
	}
}

// isEnglish reports whether all the words are in its script, and half of them are its own or the user's. Among the rarer
// ones are the small words of other languages, so a sentence is judged by the common ones.
func (l *Listener) isEnglish(ctx context.Context, words heard.Words) bool {
	listed := knownWords
	if len(words) >= aSentence {
		listed = commonWords
	}
	return len(words) > 0 && isLatin(words.Text()) && l.strangeShare(ctx, words.Text(), listed) <= 0.5
}

func isLatin(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) })
}

// strangeShare is the share of a text's words that are neither among so many English ones, nor in the vocabulary.
func (l *Listener) strangeShare(ctx context.Context, text string, listed int) float64 {
	tokens, isListed := spoken.Tokenise(text).Tokens, l.models.Words(ctx, listed)
	own := sync.OnceValue(func() spoken.Set { return l.settings().Vocabulary().words() })
	strange := 0
	for _, t := range tokens {
		word, _, _ := strings.Cut(strings.ToLower(text[t.Start:t.End]), "'")
		if !unicode.IsDigit(rune(word[0])) && !isListed(word) && !isListed(strings.TrimSuffix(word, "s")) && !own()[t.Word] {
			strange++
		}
	}
	return float64(strange) / float64(max(1, len(tokens)))
}
