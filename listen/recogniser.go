package listen

import (
	"context"

	"jarvis/internal/base/heard"
)

// Recogniser turns speech into words. Speech is cut closely, and at audio.SpeechRate.
type Recogniser interface {
	Traits() Traits
	// Recognise returns no words, and no error, for sound that has none.
	Recognise(ctx context.Context, speech []float32, options Options) (heard.Words, error)
	// Weigh returns the log-probability of each answer being what was said.
	Weigh(ctx context.Context, speech []float32, answers []heard.Answer) ([]float64, error)
}

// Traits say what a recogniser is good for.
type Traits struct {
	Languages []string // as BCP 47 tags
	TakesHint bool     // it heeds Options.Hint
	Glances   bool     // it can follow speech as it is spoken, with Options.Glance
	HasRivals bool     // it gives each word an honest probability, and heeds Options.Doubted
}

// The languages that code refers to.
const English, Hinglish = "en", "hi-Latn"

// Options steer one recognition. A recogniser is given only those that its Traits declare, with Spare and Quick.
type Options struct {
	Hint []string // words to expect
	// Spare is how many samples at the start may be left out, where that saves time.
	Spare int
	// Quick asks for one pass, however doubtful its result.
	Quick bool
	// Glance says that the result is only for show, so that the work must give way to any other, and may be left undone.
	Glance bool
	// Doubted is a word of an earlier reading of this speech. It asks for the next best reading, in which that word is another.
	Doubted *heard.Word
}
