// Package heard holds what recognition makes of speech, doubt included, on its way from the microphone to the turn.
package heard

import (
	"context"
	"slices"
	"strings"
	"time"
)

// Word is a word as it is written, with its punctuation.
type Word struct {
	Text        string
	From, To    time.Duration // within the speech; zero where the recogniser does not say
	Probability float64       // that of its least sure part
	Contested   bool          // another was nearly as likely there, so the word has a Rival
}

// Words are one reading of some speech.
type Words []Word

// Sure returns a text as words that are in no doubt.
func Sure(text string) (words Words) {
	for field := range strings.FieldsSeq(text) {
		words = append(words, Word{Text: field, Probability: 1})
	}
	return words
}

// Text joins the words.
func (w Words) Text() string {
	texts := make([]string, len(w))
	for i, word := range w {
		texts[i] = word.Text
	}
	return strings.Join(texts, " ")
}

// Least is the probability of the least sure word.
func (w Words) Least() float64 {
	least := 1.0
	for _, word := range w {
		least = min(least, word.Probability)
	}
	return least
}

// Rewritten returns another text as words. Those that were here before keep their times and probabilities.
func (w Words) Rewritten(text string) Words {
	words := Sure(text)
	for i, word := range words {
		if at := slices.IndexFunc(w, func(old Word) bool { return old.Text == word.Text }); at >= 0 {
			words[i], w = w[at], w[at+1:]
		}
	}
	return words
}

// Speech is what someone has said. It has no words if nobody spoke.
type Speech struct {
	Words
	// Rival gives the recogniser's next best reading, in which one of the Words is another. It may be nil, or give none.
	Rival func(ctx context.Context, doubted Word) Words
	// SecondOpinion gives another recogniser's reading. It may be nil, or give none.
	SecondOpinion func(ctx context.Context) Words
}

// Each changes the words, and those of any further reading when it is asked for.
func (s Speech) Each(ctx context.Context, change func(context.Context, Words) Words) Speech {
	changed := Speech{Words: change(ctx, s.Words)}
	if s.Rival != nil {
		changed.Rival = func(ctx context.Context, doubted Word) Words { return change(ctx, s.Rival(ctx, doubted)) }
	}
	if s.SecondOpinion != nil {
		changed.SecondOpinion = func(ctx context.Context) Words { return change(ctx, s.SecondOpinion(ctx)) }
	}
	return changed
}

// Answer is one of a few things that may be said, in each of the ways in which it is written. The first is the one to report.
type Answer []string

// Take ties one recording to the key, and reports its stages. Any field may be left out.
type Take struct {
	Tapped   <-chan struct{}   // closed when a pause is to end the recording
	Released <-chan struct{}   // closed when the user has finished
	Ready    func()            // called once samples flow
	SoFar    func(text string) // called as the words are spoken; a later text replaces an earlier one
	Ended    func()            // called when the recording has ended, before its words are known
	// Expected are likely answers. Short speech is chosen among them, and transcribed only if none fits.
	Expected []Answer
}

// Hearing records one utterance.
type Hearing func(ctx context.Context, take Take) (Speech, error)

// Part is a piece of a dictation. If it could not be recognised, Err says why and Again tries once more.
type Part struct {
	Text  string
	Err   error
	Again func(ctx context.Context) Part
}
